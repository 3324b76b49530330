// The modes, and the commands that are always at hand.
import { Bug, Code, Database, Redo2, Search, SlidersHorizontal, Spline, Undo2, Workflow } from "lucide-react";
import { useEffect } from "react";
import { IconButton, keyNames } from "../controls/buttons";
import { classes } from "../controls/classes";
import { isTuning, useDebug } from "../debug/session";
import { saveAll } from "../state/files";
import { travel } from "../state/history";
import { currentDoc, set, showsText, showText, unsavedFiles, useStore } from "../state/store";
import { openSearch } from "./commands";

const MODES = [
  ["graph", "Graph", Workflow],
  ["blackboard", "Blackboard", Database],
  ["curves", "Curves", Spline],
  ["what-if", "What if", SlidersHorizontal],
  ["debug", "Debug", Bug],
] as const;

export function TopBar() {
  const folder = useStore((state) => state.folder);
  const mode = useStore((state) => state.mode);
  const textShown = useStore(showsText);
  const doc = useStore(currentDoc);
  const tuning = useDebug(isTuning);
  const unsaved = useStore(unsavedFiles) > 0;
  const title = doc ? `${unsaved ? "• " : ""}${doc.path} – usgraph` : "usgraph";
  useEffect(() => void (document.title = title), [title]);
  return (
    <header className="top-bar">
      <div className="brand">
        <img src="icon.svg" alt="usgraph" width={22} height={22} />
        <span className="crumb">{folder?.name}</span>
        {doc && <strong>{doc.path}</strong>}
      </div>
      <div className="modes" role="tablist">
        {MODES.map(([id, name, Icon]) => (
          <button key={id} role="tab" aria-selected={mode === id} disabled={!doc} onClick={() => set({ mode: id })}>
            <Icon size={14} /> {name}
          </button>
        ))}
      </div>
      <div className="actions">
        {tuning && (
          <span
            className="live"
            data-tip="Each change of a value in the running graph is saved at once, for the game to reload"
          >
            Live tuning
          </span>
        )}
        <button className="search-button" aria-label="Search" onClick={openSearch}>
          <Search size={14} /> <span>Search</span> <kbd>{keyNames("Ctrl+K")}</kbd>
        </button>
        <IconButton
          label="Undo"
          keys="Ctrl+Z"
          icon={Undo2}
          disabled={!doc?.undo.length}
          onClick={() => travel("undo")}
        />
        <IconButton
          label="Redo"
          keys="Ctrl+Y"
          icon={Redo2}
          disabled={!doc?.redo.length}
          onClick={() => travel("redo")}
        />
        <IconButton label="Show the text" icon={Code} pressed={textShown} onClick={() => showText(!textShown)} />
        <button
          className={classes("button", { primary: unsaved })}
          disabled={!doc}
          data-tip={keyNames("Ctrl+S")}
          onClick={saveAll}
        >
          Save
        </button>
      </div>
    </header>
  );
}
