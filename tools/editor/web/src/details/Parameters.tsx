// The table of a task's, a sequence's or a function's parameters.
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { typesWith } from "../blackboard/types";
import { IconButton, Section } from "../controls/buttons";
import type { Part } from "../model";
import { edit } from "../state/editing";
import { keyOf } from "../state/identity";
import { useModel } from "../state/store";
import { DeleteButton, NameField, SlotField } from "./bound";

export function Parameters({ part, children }: { part: Part; children?: ReactNode }) {
  const model = useModel();
  const types = typesWith(model.ofKind("enum").map(({ name }) => name));
  const params = model.children(part);
  const add = () => edit({ op: "add", kind: "param", parent: part.id });
  return (
    <Section title="Parameters" actions={<IconButton label="Add parameter" icon={Plus} once onClick={add} />}>
      {params.length > 0 && (
        <div className="entry columns">
          <small>Name</small>
          <small>Type</small>
          <small>Default</small>
        </div>
      )}
      {params.map((param) => (
        <div key={keyOf(param.id)} className="entry">
          <NameField part={param} label="Parameter name" />
          <SlotField part={param} slot="type" label="Parameter type" suggestions={types} />
          <SlotField part={param} slot="default" label="Parameter default" placeholder="none" />
          <DeleteButton part={param} />
        </div>
      ))}
      {children}
    </Section>
  );
}
