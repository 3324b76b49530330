// Comparing and merging where the nodes of two versions of a file are.
import type { Point, Snapshot } from "./store";

type Layout = Omit<Snapshot, "text">;

function differ(a: Point | undefined, b: Point | undefined): boolean {
  return a !== undefined && b !== undefined && (a[0] !== b[0] || a[1] !== b[1]);
}

/** A node that only one of them has is a difference in the text, and none here. */
export function sameLayout(a: Layout, b: Layout): boolean {
  if (!a.placed || !b.placed) return a.placed === b.placed;
  return a.positions === b.positions || !Object.entries(a.positions).some(([id, at]) => differ(at, b.positions[id]));
}

/** Each node goes where the side that moved it put it. If both did, it goes where I put it. */
export function mergeLayouts(mine: Layout, base: Layout, theirs: Layout): Layout {
  const moved = Object.entries(mine.positions).filter(
    ([id, at]) => !base.positions[id] || differ(at, base.positions[id]),
  );
  const placed = sameLayout(theirs, base) ? mine.placed : theirs.placed || (mine.placed && !sameLayout(mine, base));
  const others = theirs.placed ? theirs.positions : { ...theirs.positions, ...mine.positions };
  return { placed, positions: { ...mine.positions, ...others, ...Object.fromEntries(moved) } };
}
