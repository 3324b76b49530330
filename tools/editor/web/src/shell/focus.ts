// Whether the graph has the keyboard. The browser's own focus falls to the page whenever its element goes, which
// must not hand a panel's keys to the graph.

/** These show the selection, so keys there act on it. */
const GRAPH = ".canvas, .sidebar";
/** These leave the keyboard with whoever had it. */
const NEUTRAL = ".menu-backdrop, dialog, .top-bar, .status-bar, .banners";

let onGraph = true;

export function graphHasFocus(): boolean {
  return onGraph;
}

export function focusGraph() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  onGraph = true;
}

export function within(event: Event, selector: string): boolean {
  // The target may have left the page since the event began.
  return event.composedPath().some((target) => target instanceof Element && target.matches(selector));
}

export function followFocus() {
  const follow = (event: Event) => {
    if (!within(event, NEUTRAL)) onGraph = within(event, GRAPH);
  };
  addEventListener("focusin", follow, true);
  addEventListener(
    "pointerdown",
    (event) => {
      follow(event);
      // The canvas takes no focus by itself, so a field would keep the keys, and its value, after a click there.
      if (!within(event, ".canvas") || within(event, "input, textarea")) return;
      focusGraph();
      getSelection()?.removeAllRanges();
    },
    true,
  );
  // After a click that adds or removes something, the second of a double click would hit whatever is there by then.
  let spent = false;
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || !spent) return void (spent = within(event, "[data-once], .menu, dialog, .banners"));
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}
