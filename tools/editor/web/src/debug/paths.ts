// From the path by which a brain names a step, such as `shift.flee/race(2)#0/arm#1/walk#0`, to its node.
import { toneOf } from "../controls/KindIcon";
import { takesArms } from "../graph/blocks";
import type { Model, Part } from "../model";

/** What a path calls a step. */
function wordOf(model: Model, step: Part): string {
  const tone = toneOf(model, step);
  if (tone === "task") return step.name;
  if (tone === "do") return `do ${step.name}`;
  if (tone === "all" || tone === "race") return `${tone}(${model.children(step).length})`;
  return `${tone === "group" ? "block" : tone}()`;
}

export function stepAt(model: Model, path: string): Part | undefined {
  const [name = "", ...segments] = path.split("/");
  const owner = ["evaluator:", "choice:", "sequence:", ""].map((kind) => model.get(kind + name)).find(Boolean);
  const chainOf = (part?: Part) => (part ? model.stepsOf(part) : []);
  let [step, chain]: [Part | undefined, Part[]] = [undefined, chainOf(owner)];
  for (const segment of segments) {
    const [word, number = "0"] = segment.split("#");
    const arms = model.children(step);
    if (segment === "inside") continue;
    if (segment === "else") chain = [model.get(step?.links?.else) ?? []].flat();
    else if (segment === "otherwise") chain = chainOf(arms.at(-1));
    else if (step?.block && word === (step.name === "if" ? "case()" : "arm") && chain.length === 0)
      chain = chainOf(arms[Number(number)]);
    else {
      step = chain.filter((other) => wordOf(model, other) === word)[Number(number)];
      chain = step && !takesArms(step) ? chainOf(model.children(step)[0]) : [];
    }
  }
  return step;
}
