// Undo and redo. A step is merged into the text as it is now, so it never takes back what came from the disk.
import { merge } from "../text/merge";
import { analyse, endGesture, inTurn, snapshot } from "./editing";
import { mergeLayouts } from "./places";
import { ask, currentDoc, get, type Step, tell, updateDoc } from "./store";

function rebased(step: Step) {
  return [...step].flatMap(([path, { from, to }]) => {
    const doc = get().docs[path];
    return doc ? { doc, from, to, merged: merge(to.text, from.text, doc.text) } : [];
  });
}

export function travel(direction: "undo" | "redo") {
  void inTurn(async () => {
    const step = currentDoc()?.[direction].at(-1);
    if (!step) return;
    endGesture();
    const clashes = rebased(step).flatMap(({ merged }) => merged.clashes);
    const side =
      clashes.length === 0
        ? "mine"
        : await ask<"mine" | "theirs">({
            title: `These lines have changed since the edit to ${direction}`,
            diff: { clashes, mine: `After the ${direction}`, theirs: "Now" },
            answers: { theirs: "Leave these lines", mine: "Replace them" },
          });
    if (!side) return;
    const [back, inverse]: ["undo" | "redo", Step] = [direction === "undo" ? "redo" : "undo", new Map()];
    for (const { doc, from, to, merged } of rebased(step)) {
      const [text, layout] = [merged[side], mergeLayouts(to, from, doc)];
      const exact = text === to.text;
      const now = exact && !layout.placed ? to : { ...layout, text };
      inverse.set(doc.path, { from: now, to: snapshot(doc) });
      const rest = doc[direction].filter((other) => other !== step);
      updateDoc(doc.path, { ...now, [direction]: rest, [back]: [...doc[back], inverse] });
      if (text !== doc.text) void analyse(doc.path, exact || layout.placed);
    }
    if (inverse.size > 1) tell(`${direction === "undo" ? "Undone" : "Redone"} in ${[...inverse.keys()].join(", ")}`);
  });
}
