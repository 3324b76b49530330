// Three-way merging of texts, by lines. Unlike Git's, it merges changes to neighbouring lines: each evaluator has one.
import { diffIndices } from "node-diff3";

/** The stretch `from` to `to` of a text, and what replaces it. */
export interface Hunk {
  from: number;
  to: number;
  insert: string;
}

/** Lines that both sides changed, each in its own way. */
export interface Clash {
  mine: string;
  theirs: string;
}

export interface Merged {
  /** The whole text, with my lines wherever there is a clash. */
  mine: string;
  theirs: string;
  clashes: Clash[];
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The runs of whole lines that differ, in order. */
export function hunksOf(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const lines = linesOf(before);
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length);
  return diffIndices(lines, linesOf(after)).map(({ buffer1: [first, count], buffer2Content }) => ({
    from: starts[first] ?? 0,
    to: starts[first + count] ?? 0,
    insert: buffer2Content.join(""),
  }));
}

function patched(base: string, from: number, to: number, hunks: Hunk[]): string {
  const pieces = hunks.map((hunk, index) => base.slice(hunks[index - 1]?.to ?? from, hunk.from) + hunk.insert);
  return pieces.join("") + base.slice(hunks.at(-1)?.to ?? from, to);
}

export function merge(mine: string, base: string, theirs: string): Merged {
  if (theirs === base || theirs === mine) return { mine, theirs: mine, clashes: [] };
  if (mine === base) return { mine: theirs, theirs, clashes: [] };
  // With one more line end, every line has its own, and adding a line after the last does not change that one.
  const old = `${base}\n`;
  const all = [mine, theirs].flatMap((text, side) => hunksOf(old, `${text}\n`).map((hunk) => ({ ...hunk, side })));
  const groups: { from: number; to: number; hunks: typeof all }[] = [];
  for (const hunk of all.sort((a, b) => a.from - b.from || a.to - b.to)) {
    const last = groups.at(-1);
    // Two insertions at one place clash too, since only a person knows their order.
    if (last && (hunk.from < last.to || hunk.to === last.from)) {
      last.to = Math.max(last.to, hunk.to);
      last.hunks.push(hunk);
    } else {
      groups.push({ from: hunk.from, to: hunk.to, hunks: [hunk] });
    }
  }
  const clashes: Clash[] = [];
  const regions = groups.map(({ from, to, hunks }) => {
    const sides = [0, 1].map((side) => hunks.filter((hunk) => hunk.side === side)).filter((own) => own.length > 0);
    const [mine = "", theirs = mine] = sides.map((own) => patched(old, from, to, own));
    if (mine !== theirs) clashes.push({ mine, theirs });
    return { from, to, mine, theirs };
  });
  const whole = (side: keyof Clash) => {
    const hunks = regions.map((region) => ({ ...region, insert: region[side] }));
    return patched(old, 0, old.length, hunks).slice(0, -1);
  };
  return { mine: whole("mine"), theirs: whole("theirs"), clashes };
}
