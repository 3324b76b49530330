// The player's instruments and controls, beside the shared viewer. Each request to the game plays one second.

import { bar, byId, clock, element, figure } from "../../replay/page/elements.js";
import { viewer } from "../../replay/page/viewer.js";

const orders = [];
let state = null;
let paused = true;
let quit = false;
let message = "";

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function pause(on) {
  paused = on;
  controls.pause.textContent = on ? "Resume" : "Pause";
}

function give(order) {
  orders.push(order);
  message = "";
  pause(false);
}

async function save(path) {
  try {
    await post(path, {});
    quit = path === "quit";
    message = quit ? "Saved. You can close this page." : `Saved at ${clock(state.second)}.`;
  } catch (error) {
    message = `Not saved: ${error.message}`;
  }
  byId("notice").textContent = message;
}

const button = (text, key, onclick) =>
  element("button", { title: key ? `Key: ${key.toUpperCase()}` : "", onclick, key }, text);
const controls = {
  mine: button("Mine", "m", () => give("mine")),
  dock: button("Dock", "d", () => give("dock")),
  stop: button("Stop", "x", () => give("stop")),
  attack: button("Attack", "a", () => give({ attack: viewer.selected })),
  trade: button("Trade", "t", () => give({ trade: viewer.selected })),
  smelt: button("Smelt", "s", () => give({ smelt: !state.player.smelt })),
  repair: button("Repair", "r", () => give({ repair: !state.player.repair })),
  pause: button("Resume", "p", () => pause(!paused)),
};
const paces = [2, 5, 10, 20].map((pace) => element("option", { value: pace, selected: pace === 5 }, `${pace}×`));
const pace = element("select", { ariaLabel: "Game seconds a second" }, ...paces);

byId("stage").before(
  element(
    "aside",
    { id: "cockpit" },
    element("div", { id: "pilot", className: "status" }),
    element("div", { id: "gauges", className: "rows" }),
    element("dl", { id: "purse", className: "facts" }),
    element("p", { id: "notice", role: "status" }),
    element("div", { className: "buttons" }, ...Object.values(controls), pace),
    element("h2", {}, "Modules"),
    element("div", { id: "modules" }),
    element("h2", {}, "Ratings"),
    element("dl", { id: "ratings", className: "facts" }),
    element("h2", {}, "Session"),
    element(
      "div",
      { className: "buttons" },
      button("Save", "", () => save("save")),
      button("Quit", "", () => save("quit")),
    ),
  ),
);

function advice() {
  if (paused) return "Paused. Give an order to go on.";
  if (state.spareEnergy <= 10) return "Energy is low: dock now.";
  if (state.gauges.slice(2).some(([, value, most]) => value >= most)) return "A hold is full: dock to sell.";
  return state.knownMines ? "" : "No mine on the radar. Fly about to find one.";
}

/** The buttons are made once, since replacing one between a press and its release would lose the click. */
function showModules() {
  const cells = byId("modules");
  const row = ({ id, name }) => [
    element("span", {}, name),
    element("i"),
    element("button", { ariaLabel: `Raise the ${name}`, onclick: () => give({ upgrade: id }) }),
  ];
  if (!cells.children.length) cells.append(...state.modules.flatMap(row));
  state.modules.forEach(({ level, price }, index) => {
    cells.children[3 * index + 1].textContent = "●".repeat(level).padEnd(5, "○");
    const disabled = price === null || price > state.coins;
    Object.assign(cells.children[3 * index + 2], { textContent: price === null ? "full" : `${price} ↑`, disabled });
  });
}

function showInstruments() {
  const facts = (pairs) => pairs.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  const gauge = ([name, value, most]) => [
    element("span", {}, name),
    bar(value / most),
    element("span", {}, figure(value)),
  ];
  byId("pilot").replaceChildren(state.name, element("b", {}, state.doing));
  byId("gauges").replaceChildren(...state.gauges.flatMap(gauge));
  byId("purse").replaceChildren(
    ...facts([
      ["coins", figure(state.coins)],
      ["time", clock(state.second)],
    ]),
  );
  byId("ratings").replaceChildren(...facts(state.ratings));
  byId("notice").textContent = message || advice();
  controls.attack.disabled = controls.trade.disabled = viewer.selected === null || viewer.selected === state.serial;
  controls.mine.disabled = !state.knownMines;
  for (const name of ["smelt", "repair"]) controls[name].setAttribute("aria-pressed", state.player[name]);
  showModules();
}

async function turn() {
  const advance = !paused && !document.hidden;
  const before = state;
  state = await post("turn", { advance, orders: advance ? orders.splice(0) : [], selected: viewer.selected });
  viewer.anchor = state.serial;
  if (before && state.serial !== before.serial) message = "Your ship was lost. This is a new one.";
  await viewer.show(JSON.parse(state.recording), advance ? Number(pace.value) : 0);
  showInstruments();
}

viewer.onClick = (id, point) => (id === null ? give({ go_to: point }) : viewer.select(id));
viewer.map.zoom = 3;
viewer.follow(true);
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!ctrlKey && !metaKey && !altKey)
    Object.values(controls)
      .find((control) => control.key === key)
      ?.click();
});
addEventListener("pagehide", () => navigator.sendBeacon("save"));

while (!quit) {
  const due = new Promise((resolve) => setTimeout(resolve, 1000 / Number(pace.value)));
  try {
    await turn();
  } catch (error) {
    pause(true);
    if (!quit) byId("notice").textContent = message = `The game has stopped: ${error.message}`;
  }
  await due;
}
