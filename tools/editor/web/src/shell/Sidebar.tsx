// The folder's files, and what the open one declares.
import { Plus } from "lucide-react";
import { memo } from "react";
import { IconButton, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { type Tone, ToneIcon } from "../controls/KindIcon";
import { open } from "../state/files";
import { isDirty, reveal, useModel, useStore } from "../state/store";
import { declare, newGraph } from "./commands";

const SECTIONS = [
  ["choice", "Choices", "New choice"],
  ["task", "Tasks", "New task"],
  ["factor", "Factors", "New factor"],
  ["curve", "Curves", "New curve"],
  ["let", "Values", "New value"],
] as const;

interface EntryProps {
  id: string;
  name: string;
  tone: Tone;
  selected: boolean;
  dot?: string;
  tip?: string;
  onChoose: (id: string) => unknown;
}

const Entry = memo(function Entry({ id, name, tone, selected, dot, tip, onChoose }: EntryProps) {
  return (
    <button className={classes("entry-name", { selected })} data-tip={tip} onClick={() => onChoose(id)}>
      <ToneIcon tone={tone} />
      <span>{name}</span>
      {dot && <i className={`dot ${dot}`} />}
    </button>
  );
});

function Files() {
  const [graphs, docs, shown] = [
    useStore((state) => state.folder?.graphs),
    useStore((state) => state.docs),
    useStore((state) => state.path),
  ];
  return (
    <Section title="Files" actions={<IconButton label="New graph" icon={Plus} onClick={newGraph} />}>
      {[...new Set([...(graphs ?? []), ...Object.keys(docs)])].map((path) => (
        <Entry
          key={path}
          id={path}
          name={path}
          tone="file"
          selected={path === shown}
          dot={docs[path] && isDirty(docs[path]) ? "unsaved" : undefined}
          onChoose={open}
        />
      ))}
    </Section>
  );
}

export function Sidebar() {
  const model = useModel();
  const selection = useStore((state) => state.selection);
  const isOpen = useStore((state) => state.path !== null);
  return (
    <nav className="panel sidebar">
      <Files />
      {isOpen &&
        SECTIONS.map(([kind, title, add]) => (
          <Section
            foldable
            key={kind}
            title={title}
            actions={<IconButton label={add} icon={Plus} onClick={() => declare(kind)} />}
          >
            {model.ofKind(kind).map((part) => (
              <Entry
                key={part.id}
                id={part.id}
                name={part.name}
                tone={kind}
                selected={selection.includes(part.id)}
                dot={model.problemsOf(part)[0]?.severity}
                tip={part.doc ?? part.library}
                onChoose={reveal}
              />
            ))}
          </Section>
        ))}
    </nav>
  );
}
