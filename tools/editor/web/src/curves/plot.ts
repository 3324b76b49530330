// From the server's samples of a curve to SVG paths.

/** A path through the samples, in a box of this size whose origin is at the top left. */
export function pathOf(samples: number[], width: number, height: number, stride = 1): string {
  const last = samples.length - 1;
  const points = samples.flatMap((value, index) =>
    index % stride === 0 || index === last
      ? `${+((index / last) * width).toFixed(1)},${+((1 - value / 1000) * height).toFixed(1)}`
      : [],
  );
  return `M${points.join(" ")}`;
}

export const THUMBNAIL = 100;
const MOST_THUMBNAILS = 10_000;
/** By their samples, since every edit brings new arrays for the same curves. */
const thumbnails = new Map<string, string>();

export function thumbnail(samples: number[] | undefined): string {
  if (!samples) return "";
  const key = String.fromCharCode(...samples);
  const path = thumbnails.get(key) ?? pathOf(samples, THUMBNAIL, THUMBNAIL, Math.ceil(samples.length / 51));
  if (thumbnails.size >= MOST_THUMBNAILS) thumbnails.clear();
  thumbnails.set(key, path);
  return path;
}

/** As a number literal of the language, to three decimals. */
export function literal(value: number): string {
  return String(+value.toFixed(3));
}
