// The part of a curve that its plot shows. A closer look is sampled anew, since the model's plots are coarse.
import { type RefObject, useEffect, useState } from "react";
import { call, latestOnly } from "../api";
import type { Part } from "../model";
import { documentOf } from "../state/editing";
import { currentDoc } from "../state/store";

const MOST_ZOOM = 50;

/** A square of the unit square, by its lower left corner. */
export interface Window {
  x: number;
  y: number;
  size: number;
}

export const WHOLE: Window = { x: 0, y: 0, size: 1 };

export function panned({ size }: Window, x: number, y: number): Window {
  const inside = (corner: number) => Math.min(1 - size, Math.max(0, corner));
  return { x: inside(x), y: inside(y), size };
}

/** The point `at` stays where it is on the screen. */
export function zoomed(window: Window, factor: number, at: [number, number]): Window {
  const size = Math.min(1, Math.max(1 / MOST_ZOOM, window.size / factor));
  const corner = (old: number, point: number) => point - ((point - old) * size) / window.size;
  return panned({ ...window, size }, corner(window.x, at[0]), corner(window.y, at[1]));
}

/** Round values along an axis. */
export function ticksOf(from: number, size: number): number[] {
  const step = [0.25, 0.1, 0.05, 0.02, 0.01, 0.005].find((step) => size / step >= 2.5) ?? 0.005;
  const first = Math.ceil(from / step - 1e-6);
  const count = Math.floor((from + size) / step + 1e-6) - first + 1;
  return Array.from({ length: count }, (_, index) => +((first + index) * step).toFixed(3));
}

/** The samples to draw, and the stretch that they cover. */
export function useSamples(part: Part, { x, size }: Window) {
  const [close, setClose] = useState<{ samples: number[]; x: number; size: number } | null>(null);
  const [asking] = useState(() => latestOnly());
  useEffect(() => {
    if (size === 1 || !part.plot) return;
    asking(async () => {
      const doc = currentDoc();
      const samples =
        doc && (await call<number[]>("plot", [documentOf(doc), part.id, [x, x + size]]).catch(() => null));
      setClose(samples ? { samples, x, size } : null);
    });
  }, [asking, part, x, size]);
  return part.plot && (size < 1 && close ? close : { samples: part.plot, x: 0, size: 1 });
}

/** React's own listener is passive, and could not keep the browser from zooming the page. */
export function useWheel(element: RefObject<SVGSVGElement | null>, onWheel: (event: WheelEvent) => void) {
  useEffect(() => {
    const target = element.current;
    target?.addEventListener("wheel", onWheel, { passive: false });
    return () => target?.removeEventListener("wheel", onWheel);
  });
}
