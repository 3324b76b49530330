// The side panel: what the selected character is doing, and why.

import { bar, element, figure } from "./elements.js";
import { swatch } from "./paint.js";

const decimals = (value) => (value === null ? "NaN" : value.toFixed(2));
const titled = ({ evaluator, target }) => (target === null ? evaluator : `${evaluator} (${target})`);

/** Eligible before not, then by rank, then by score: the order in which a choice prefers them. */
function byPreference(a, b) {
  if (a.score === null || b.score === null) return (a.score === null) - (b.score === null);
  return b.rank - a.rank || b.score - a.score;
}

function why(scores) {
  const picked = scores.find((score) => score.picked);
  const rival = scores.find((score) => !score.picked && score.score !== null);
  if (!picked)
    return rival
      ? `Nothing was eligible when it chose. Now ${titled(rival)} is.`
      : "Nothing is eligible, so it takes the fallback.";
  const name = titled(picked);
  if (picked.score === null)
    return `It chose ${name} earlier, and has not dropped it, though it is no longer eligible.`;
  if (!rival) return `It chose ${name}, the only eligible option.`;
  if (picked.rank > rival.rank) return `It chose ${name}, which outranks ${titled(rival)}.`;
  if (byPreference(picked, rival) > 0) return `It is on ${name}, though ${titled(rival)} leads now.`;
  if (picked.score === rival.score) return `It chose ${name}, which is level with ${titled(rival)}.`;
  const digits = picked.score - rival.score < 0.01 ? 3 : 2;
  return `It chose ${name}, which scores ${picked.score.toFixed(digits)} against ${rival.score.toFixed(digits)} for ${titled(rival)}.`;
}

function scoreCard(score, highest) {
  const pairs = score.pairs.flatMap(([name, input, value]) => [
    element("span", {}, name),
    bar(value),
    element("span", { title: "The input, and its value after the curve" }, `${decimals(input)} → ${decimals(value)}`),
  ]);
  const heading = element("p", {}, element(score.picked ? "b" : "span", {}, titled(score)));
  if (score.rank) heading.append(element("small", {}, `rank ${score.rank}`));
  heading.append(element("b", {}, score.score === null ? "not eligible" : decimals(score.score)));
  const card = element(
    "div",
    { className: score.picked ? "score picked" : "score" },
    heading,
    bar(score.score / highest),
  );
  if (pairs.length) card.append(element("div", { className: "rows" }, ...pairs));
  return card;
}

function choiceSection(choice, scores) {
  scores.sort(byPreference);
  const shown = scores.filter((score) => score.picked || score.score !== null);
  const highest = Math.max(1, ...shown.map(({ score }) => score));
  const barred = scores
    .filter((score) => !shown.includes(score))
    .map(({ evaluator, pairs }) => {
      const zero = pairs.find(([, , value]) => value === 0);
      return zero ? `${evaluator} (${zero[0]} gives 0)` : evaluator;
    });
  return [
    element("h2", {}, "Choice ", element("code", {}, choice)),
    element("p", { className: "why" }, why(scores)),
    ...shown.map((score) => scoreCard(score, highest)),
    ...(barred.length ? [element("p", { className: "hint" }, `Not eligible: ${barred.join(", ")}`)] : []),
  ];
}

export function inspect(recording, id, frame) {
  if (id === null)
    return [
      element(
        "p",
        { className: "hint" },
        "Click a character to see its scores and why it chose. Drag to pan, and scroll to zoom.",
      ),
    ];
  const character = recording.frames[frame].characters.get(id);
  if (!character)
    return [element("p", { className: "hint" }, `${recording.nameOf(id)} is not on the map at this moment.`)];
  const { doing = "", facts = [], gauges = [], scores = [] } = recording.thought(id, frame) ?? {};
  const parts = [
    element(
      "div",
      { className: "status" },
      swatch(character.kind),
      character.kind.name,
      doing ? element("b", {}, doing) : null,
    ),
  ];
  for (const choice of new Set(scores.map((score) => score.choice))) {
    parts.push(
      ...choiceSection(
        choice,
        scores.filter((score) => score.choice === choice),
      ),
    );
  }
  if (gauges.length || facts.length) {
    const bars = gauges.flatMap(([name, value, most]) => [
      element("span", {}, name),
      bar(value / most),
      element("span", {}, figure(value)),
    ]);
    const lines = facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
    parts.push(
      element("h2", {}, "State"),
      element("div", { className: "rows" }, ...bars),
      element("dl", { className: "facts" }, ...lines),
    );
  }
  return parts;
}
