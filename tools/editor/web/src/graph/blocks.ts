// The kinds of block, and what a frame says of each.
import { argument, type Part } from "../model";

export const BLOCKS = {
  loop: { label: "Loop", hint: "until a round fails" },
  repeat: { label: "Repeat", hint: "or until a round fails" },
  attempt: { label: "Attempt", hint: "until a round succeeds" },
  within: { label: "Time limit", hint: "or it fails" },
  all: { label: "All at once", hint: "at once, until all succeed" },
  race: { label: "Race", hint: "at once, until one ends" },
  if: { label: "If", hint: "tested once, as it starts" },
  group: { label: "Group", hint: "" },
};

export type BlockWord = keyof typeof BLOCKS;

export function takesArms({ name }: Part): boolean {
  return name === "all" || name === "race" || name === "if";
}

export function captionOf(block: Part): { title: string; hint: string } {
  const [amount, every] = [argument(block, ""), argument(block, "every")];
  const counted = amount && (block.name === "within" ? amount : `${amount} ${amount === "1" ? "time" : "times"}`);
  const title = [block.name, counted, every && `every ${every}`].filter(Boolean).join(" ");
  return { title, hint: Object.hasOwn(BLOCKS, block.name) ? BLOCKS[block.name as BlockWord].hint : "" };
}

/** The line above an arm's steps. */
export function labelOf(arm: Part): string {
  return [arm.name, arm.slots?.condition].filter(Boolean).join(" ");
}
