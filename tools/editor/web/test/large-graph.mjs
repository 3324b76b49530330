// A graph of 501 nodes: the root, and a tree of 100 choices that each run four steps and have about four evaluators.
const CHOICES = 100;

function choice(number) {
  const score = (index) =>
    `{ key_${(number + index) % 10}: logistic(mid: 0.${100 + number * 7 + index}), key_0: falling }`;
  const children = [1, 2].map((side) => 2 * number + side).filter((child) => child < CHOICES);
  const branches = [
    "act(speed: 1) -> wait(1s)",
    "act(speed: 2)",
    "rest",
    ...children.map((child) => `decision_${child}`),
  ];
  const rows = branches.map((branch, index) => `    evaluator option_${index} ${score(index)} -> ${branch}\n`);
  return `choice decision_${number}(rethink: 1s) {\n${rows.join("")}}\n`;
}

export const LARGE = `graph big

blackboard {
${Array.from({ length: 10 }, (_, key) => `    key_${key}: float(0, 1)\n`).join("")}}

task act(speed: float)
task rest

root -> decision_0

${Array.from({ length: CHOICES }, (_, number) => choice(number)).join("\n")}`;
