// The keyboard.
import { toggleBreakpoint } from "../debug/breakpoints";
import { copy, cut, duplicate, paste } from "../state/clipboard";
import { travel } from "../state/editing";
import { saveAll } from "../state/files";
import { currentModel, get, select, set } from "../state/store";
import { autoArrange, deleteSelection, openSearch } from "./commands";

type Bindings = Record<string, () => unknown>;

const ANYWHERE: Bindings = { "mod+s": saveAll, "mod+k": openSearch };

/** The text and the graph share one history. A field that is being typed in has its own. */
const HISTORY: Bindings = {
  "mod+z": () => travel("undo"),
  "mod+shift+z": () => travel("redo"),
  "mod+y": () => travel("redo"),
};

const CANVAS: Bindings = {
  "mod+a": () => select(...currentModel().nodes.map((node) => node.id)),
  "mod+c": copy,
  "mod+x": cut,
  "mod+d": duplicate,
  delete: deleteSelection,
  backspace: deleteSelection,
  escape: () => select(),
  "shift+a": autoArrange,
  home: () => set({ view: { nodes: [] } }),
  f: () => set({ view: { nodes: get().selection.flatMap((id) => currentModel().nodeOf(id)?.id ?? []) } }),
  f2: () => document.querySelector<HTMLInputElement>(".details .title")?.select(),
  f9: () => get().selection.forEach(toggleBreakpoint),
};

function within(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function onCanvas(event: Event): boolean {
  const { mode, menu, prompt } = get();
  return (
    mode !== "blackboard" &&
    mode !== "curves" &&
    !menu &&
    !prompt &&
    !within(event, "input, textarea, select, .cm-editor")
  );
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
      (onCanvas(event) && !copyingText ? CANVAS[chord] : undefined);
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  });
  addEventListener("paste", (event) => {
    if (onCanvas(event)) void paste(event.clipboardData?.getData("text/plain"));
  });
  // The canvas takes no focus by itself, so a field would keep the keys, and its value, after a click there.
  addEventListener(
    "pointerdown",
    (event) => {
      if (!within(event, ".canvas, .plot") || !(document.activeElement instanceof HTMLElement)) return;
      document.activeElement.blur();
      getSelection()?.removeAllRanges();
    },
    true,
  );
}
