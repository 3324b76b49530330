// From the server's samples of a curve to SVG paths.

/** A path through the samples, in a box of this size whose origin is at the top left. */
function pathOf(samples: number[], width: number, height: number, stride: number): string {
  const last = samples.length - 1;
  const points = samples.flatMap((value, index) =>
    index % stride === 0 || index === last
      ? `${+((index / last) * width).toFixed(1)},${+((1 - value / 1000) * height).toFixed(1)}`
      : [],
  );
  return `M${points.join(" ")}`;
}

export const THUMBNAIL = 100;
const thumbnails = new WeakMap<number[], string>();

export function thumbnail(samples: number[] | undefined): string {
  if (!samples) return "";
  const path = thumbnails.get(samples) ?? pathOf(samples, THUMBNAIL, THUMBNAIL, Math.ceil(samples.length / 51));
  thumbnails.set(samples, path);
  return path;
}

/** As a number literal of the language, to three decimals. */
export function literal(value: number): string {
  return String(+value.toFixed(3));
}
