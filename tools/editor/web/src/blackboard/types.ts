// The language's own types.

/** Each with the value that it has without a default. */
export const ZEROS: Record<string, string> = {
  float: "0",
  int: "0",
  bool: "false",
  vec3: "vec3(0, 0, 0)",
  rotator: "rotator(0, 0, 0)",
  entity: "none",
  name: "none",
  class: "none",
};

/** What a variable can be. A declared enum hides a type of the same name. */
export const typesWith = (others: string[]) => [...new Set([...Object.keys(ZEROS), ...others])];
