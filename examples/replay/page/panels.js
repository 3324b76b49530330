// The parts of the page around the map: heading, counters, legend, events and plots.

import { byId, clock, element, figure } from "./elements.js";
import { swatch } from "./paint.js";

export function showHeading({ title, caption, plots }) {
  document.title = byId("title").textContent = title;
  byId("caption").textContent = caption;
  const picture = (svg) =>
    element("img", { alt: "A plot of the game", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  byId("plots").replaceChildren(...plots.map(picture));
}

function sparkline(values, frame) {
  const canvas = element("canvas", { width: 120, height: 48 });
  const context = canvas.getContext("2d");
  const top = values.reduce((most, value) => Math.max(most, value), 1e-9);
  values
    .slice(0, frame + 1)
    .forEach((value, index) => context.lineTo((index / values.length) * 108, 40 - (value / top) * 36));
  Object.assign(context, { strokeStyle: "#6ea8ffaa", lineWidth: 2.5, lineJoin: "round" }).stroke();
  return canvas;
}

export function showCounters({ counters, last }, frame) {
  const card = ({ name, values }) => {
    const history = last > 1 ? sparkline(values, frame) : null;
    return element(
      "div",
      { className: "counter" },
      element("span", {}, name),
      element("b", {}, figure(values[frame] ?? null)),
      history,
    );
  };
  byId("counters").replaceChildren(...counters.map(card));
}

export function showLegend({ kinds, fields, keys, frames }, frame) {
  const present = [...frames[frame].characters.values()];
  const count = (kind) => element("b", {}, present.filter((character) => character.kind === kind).length);
  byId("legend").replaceChildren(
    ...kinds.map((kind) => element("span", {}, swatch(kind), kind.name, count(kind))),
    ...[...fields, ...keys].map(([name, colour]) => element("span", {}, swatch({ icon: "square", colour }), name)),
  );
}

export function showEvents(recording, frame, onPick) {
  const panel = byId("events");
  panel.hidden = !recording.events.length;
  const line = (event) => {
    const button = element(
      "button",
      { title: event.text },
      element("time", {}, clock(recording.seconds(event.frame))),
      event.text,
    );
    // While playing, the list is rebuilt between a press and its release, which would lose a click.
    button.onpointerdown = button.onclick = () => onPick(event);
    return button;
  };
  const latest = recording.events
    .filter((event) => event.frame <= frame)
    .slice(-5)
    .reverse();
  panel.replaceChildren(element("h2", {}, "Events"), ...latest.map(line));
}

export function showRoster(recording, selected) {
  const ids = [...recording.everyone.keys()].sort((a, b) => a - b);
  const options = ids.map((id) => element("option", { value: id }, recording.nameOf(id)));
  byId("who").replaceChildren(element("option", { value: "" }, "Choose a character"), ...options);
  byId("who").value = selected ?? "";
}
