// The folder's files, and what the open one declares.
import { Plus } from "lucide-react";
import { memo } from "react";
import { IconButton, Section } from "../controls/buttons";
import { classes } from "../controls/classes";
import { type Tone, ToneIcon } from "../controls/KindIcon";
import { openMenu } from "../graph/menus";
import { open } from "../state/files";
import { isDirty, type MenuItem, reveal, useModel, useStore } from "../state/store";
import { TestList } from "../tests/Tests";
import { declare, newGraph } from "./commands";
import { fileMenu } from "./fileMenu";

const SECTIONS = [
  ["choice", "Choices", "New choice"],
  ["sequence", "Sequences", "New sequence"],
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
  menuOf?: (id: string) => MenuItem[];
}

const Entry = memo(function Entry({ id, name, tone, selected, dot, tip, onChoose, menuOf }: EntryProps) {
  return (
    <button
      className={classes("entry-name", { selected })}
      data-tip={tip}
      onClick={() => onChoose(id)}
      onContextMenu={menuOf && ((event) => openMenu(event, menuOf(id)))}
    >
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
          menuOf={fileMenu}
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
      <TestList />
      {isOpen &&
        SECTIONS.map(([kind, title, add]) => (
          <Section
            foldable
            key={kind}
            title={title}
            actions={<IconButton label={add} icon={Plus} onClick={() => declare(kind)} />}
          >
            {model
              .ofKind(kind)
              .filter((part) => !part.draft)
              .map((part) => (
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
