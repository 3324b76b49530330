// What an edit changed in a text.

/** The stretch of `before` that was replaced to give `after`, and the end of its replacement. */
export function difference(before: string, after: string): { from: number; to: number; end: number } {
  let [from, to, end] = [0, before.length, after.length];
  while (from < Math.min(to, end) && before.charCodeAt(from) === after.charCodeAt(from)) from++;
  while (Math.min(to, end) > from && before.charCodeAt(to - 1) === after.charCodeAt(end - 1)) {
    to--;
    end--;
  }
  return { from, to, end };
}
