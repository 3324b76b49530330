/** Joins class names. An object gives those of its keys that are true. */
export function classes(...names: (string | undefined | Record<string, unknown>)[]): string {
  return names
    .flatMap((name) => (typeof name === "object" ? Object.keys(name).filter((key) => name[key]) : name || []))
    .join(" ");
}
