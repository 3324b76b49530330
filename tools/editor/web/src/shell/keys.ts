// The keyboard.
import { toggleBreakpoint } from "../debug/breakpoints";
import { addBox } from "../graph/boxes";
import { takePointer } from "../graph/pointer";
import { copy, cut, duplicate, paste } from "../state/clipboard";
import { saveAll } from "../state/files";
import { travel } from "../state/history";
import { currentModel, get, select, set } from "../state/store";
import { autoArrange, deleteSelection, openSearch } from "./commands";
import { graphHasFocus, within } from "./focus";

type Bindings = Record<string, () => unknown>;

const ANYWHERE: Bindings = { "mod+s": saveAll, "mod+k": openSearch };

/** The text and the graph share one history. A field that is being typed in has its own. */
const HISTORY: Bindings = {
  "mod+z": () => travel("undo"),
  "mod+shift+z": () => travel("redo"),
  "mod+y": () => travel("redo"),
};

/** Only while the graph has the focus. */
const EDITING: Bindings = {
  "mod+a": () => select(...currentModel().nodes.map((node) => node.id)),
  "mod+c": copy,
  "mod+x": cut,
  "mod+d": duplicate,
  delete: deleteSelection,
  backspace: deleteSelection,
  "shift+a": autoArrange,
  c: () => addBox(),
};

/** These change no file, so they also work from a panel. */
const VIEWING: Bindings = {
  escape: () => select(),
  home: () => set({ view: { nodes: [] } }),
  f: () => set({ view: { nodes: get().selection.flatMap((id) => currentModel().nodeOf(id)?.id ?? []) } }),
  f2: () => document.querySelector<HTMLInputElement>(".details .title")?.select(),
  f9: () => get().selection.forEach(toggleBreakpoint),
};

function seesCanvas(event: Event): boolean {
  const { mode, menu, prompt, question } = get();
  const covered = mode === "blackboard" || mode === "curves" || menu || prompt || question;
  return !covered && !within(event, "input, textarea, select, .cm-editor, [role=slider], .plot");
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const chord = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.shiftKey ? "shift+" : ""}${event.key?.toLowerCase()}`;
    const typing = within(event, "[data-typing], .menu, dialog, .cm-panel");
    const copyingText = chord === "mod+c" && getSelection()?.toString();
    const action =
      ANYWHERE[chord] ??
      (typing ? undefined : HISTORY[chord]) ??
      (chord === "mod+f" && !within(event, ".cm-editor") ? openSearch : undefined) ??
      (seesCanvas(event) ? VIEWING[chord] : undefined) ??
      (seesCanvas(event) && graphHasFocus() && !copyingText ? EDITING[chord] : undefined);
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("paste", (event) => {
    if (seesCanvas(event) && graphHasFocus()) void paste(event.clipboardData?.getData("text/plain"), takePointer());
  });
}
