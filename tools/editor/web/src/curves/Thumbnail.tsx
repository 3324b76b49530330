import { THUMBNAIL as SIZE } from "./plot";

/** A curve's shape at a glance. `at` marks an input and its value. */
export function Thumbnail({ path, at }: { path: string; at?: [number, number] }) {
  return (
    <svg className="thumbnail" viewBox={`0 0 ${SIZE} ${SIZE}`} preserveAspectRatio="none" aria-hidden>
      {path && <path className="area" d={`${path} V${SIZE} H0Z`} />}
      <path className="line" d={path} />
      {at && <path className="mark" d={`M${at[0] * SIZE},${(1 - at[1]) * SIZE} h0`} />}
    </svg>
  );
}
