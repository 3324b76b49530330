// The handle by which an evaluator is dragged to another place of its choice, or into another choice.
import { GripVertical } from "lucide-react";
import { type PointerEvent, useRef } from "react";
import { hasOutput } from "./geometry";
import { copyTo } from "../state/clipboard";
import { edit } from "../state/editing";
import { currentModel, select } from "../state/store";

/** The row after which the pointer is, or the choice at whose top. */
function targetOf({ clientX, clientY }: PointerEvent): HTMLElement | undefined {
  const choice = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".node.tone-choice");
  const above = [...(choice?.querySelectorAll<HTMLElement>(".row") ?? [])].filter((row) => {
    const [box, part] = [row.getBoundingClientRect(), currentModel().get(row.dataset.part)];
    return part && hasOutput(part) && box.top + box.height / 2 < clientY;
  });
  return above.at(-1) ?? choice ?? undefined;
}

export function Grip({ id, name }: { id: string; name: string }) {
  const marked = useRef<HTMLElement>(undefined);
  const mark = (target?: HTMLElement) => {
    marked.current?.removeAttribute("data-drop");
    (marked.current = target)?.setAttribute("data-drop", "");
  };
  return (
    <span
      className="grip nodrag nopan"
      aria-label={`Drag ${name}`}
      data-tip="Drag it to another place or choice. Alt copies it."
      onPointerDown={(event) =>
        event.button === 0 && (event.currentTarget.setPointerCapture(event.pointerId), select(id))
      }
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && mark(targetOf(event))}
      onPointerUp={(event) => {
        const to = marked.current?.dataset.part;
        if (to) void (event.altKey ? copyTo(id, to) : edit({ op: "place", target: id, to }));
      }}
      onLostPointerCapture={() => mark()}
    >
      <GripVertical size={11} />
    </span>
  );
}
