// Where the pointer is on the canvas, so that a paste can land there.
import type { Point } from "../state/store";

let pointer: Point | undefined;

export function notePointer(at: Point | undefined) {
  pointer = at;
}

/** Gives nothing again until the pointer moves, so that a second paste does not cover the first. */
export function takePointer(): Point | undefined {
  const at = pointer;
  pointer = undefined;
  return at;
}
