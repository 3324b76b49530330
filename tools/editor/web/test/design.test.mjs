// A designer's work on the canvas and in the panels.
import assert from "node:assert/strict";
import { browserTests, eventually, GUARD } from "./harness.mjs";
import { LARGE } from "./large-graph.mjs";

const test = browserTests();

test("from an empty folder to a graph that compiles", {}, async (editor, page) => {
  await editor.button("Create a graph").click();
  await editor.name("wolf");
  await page.getByText("1 error").waitFor();

  await editor.mode("Blackboard");
  await editor.button("Add key").click();
  await editor.name("hunger");
  await editor.enter("Range of hunger", "0, 100");
  await editor.button("Add key").click();
  await editor.name("hurt");
  await editor.field("Type of hurt").selectOption("bool");
  await editor.button("New factor").click();
  await editor.name("hungry");
  await editor.enter("Expression", "normalize(hunger)");

  await editor.drag(editor.output("root"), await editor.spot(0.24, 0.3));
  await editor.choose("Choice…");
  await editor.name("day");
  await editor.enter("Rethink", "1s");
  await editor.button("Add evaluator").click();
  await eventually(async () => assert.equal(await page.locator(".title:focus").inputValue(), "option"));
  await page.keyboard.type("eat");
  await page.keyboard.press("Enter");
  await editor.button("Add consideration").click();
  await editor.field("Shape").selectOption("logistic");
  await editor.enter("mid", "0.6");
  await editor.button("Add when").click();
  await editor.enter("Condition (when)", "!hurt");

  await editor.drag(editor.output("evaluator:day.eat"), await editor.spot(0.72, 0.3));
  await editor.choose("New task…");
  await editor.name("hunt");
  await page.mouse.click(...(await editor.spot(0.72, 0.6)), { button: "right" });
  await editor.choose("Wait");
  await editor.enter("Duration", "3s");
  await page.locator('.node.inactive[data-part="draft_1/wait"]').waitFor();
  await editor.link("choice:day", "draft_1/wait");

  await editor.saves(
    "wolf.usl",
    `graph wolf

blackboard {
    hunger: float(0, 100)
    hurt: bool
}

factor hungry = normalize(hunger)

task hunt

root -> day

choice day(rethink: 1s) {
    evaluator eat { hungry: logistic(mid: 0.6), when !hurt } -> hunt
} -> wait(3s)
`,
  );
  editor.usl("check", "--deny-warnings", "wolf.usl");
  await page.getByText("Compiles").waitFor();

  const place = () => page.locator('[data-id="day/wait"]').evaluate((node) => node.style.transform);
  const dropped = await place();
  await page.reload();
  assert.equal(await place(), dropped);
});

test("a link that makes no sense is refused with its reason", { "guard.usl": GUARD }, async (editor, page) => {
  await editor.button("Show the text").click();
  await editor.link("evaluator:watch.nap", "choice:watch");
  await page.getByText("A node cannot lead to itself.").waitFor();
  await editor.link("watch.nap/rest", "choice:watch");
  await page.getByText("would close a cycle: rest → watch → rest").waitFor();
  await editor.link("watch.nap/rest", "root");
  await page.getByText("A link ends at the input").waitFor();
  assert.ok(await editor.button("Undo").isDisabled());
});

test("the usual keys", { "guard.usl": GUARD }, async (editor, page) => {
  const nodes = (count) => page.getByText(`${count} node`).last().waitFor();
  await editor.part("choice:intruder").locator("header").click();
  await page.keyboard.press("Control+d");
  await nodes(11);
  await page.keyboard.press("Control+x");
  await nodes(10);
  await eventually(async () =>
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /choice intruder_2/),
  );
  await page.keyboard.press("Control+v");
  await page.locator('.node.selected.inactive[data-part="choice:intruder_2"]').waitFor();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await page.getByText("1 node", { exact: true }).waitFor();
  await editor.saves("guard.usl", GUARD.slice(0, GUARD.indexOf("\nroot")));

  await page.keyboard.press("Control+z");
  await nodes(11);
  await page.keyboard.press("Control+y");
  await page.getByText("1 node", { exact: true }).waitFor();
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await editor.saves("guard.usl", GUARD);
});

test("a moved node stays, and auto arrange takes it back", { "guard.usl": GUARD }, async (editor, page) => {
  const row = () => /choice:watch (\S+) (\S+)/.exec(editor.read("guard.usl.layout")).slice(1).map(Number);
  await page.keyboard.press("Home");
  await editor.button("Auto arrange").click();
  await editor.save();
  const [x, y] = row();
  const header = editor.part("choice:watch").locator("header");
  const [left, top] = await editor.middle(header);
  await editor.drag(header, [left, top + 200]);
  await editor.saves("guard.usl.layout", new RegExp(`choice:watch ${x} (?!${y}\\n)`));
  await editor.enter("Name", "duty");
  await editor.saves("guard.usl", GUARD.replace("-> watch", "-> duty").replace("choice watch", "choice duty"));
  assert.match(editor.read("guard.usl.layout"), new RegExp(`choice:duty ${x} (?!${y}\\n)`));
  await editor.button("Auto arrange").click();
  await editor.saves("guard.usl.layout", new RegExp(`choice:duty ${x} ${y}\\n`));
});

test(
  "typing redraws the graph, with errors on their nodes",
  { "a.usl": "graph a\ntask rest\nroot -> rest" },
  async (editor, page) => {
    await page.getByLabel("Text", { exact: true }).click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(" /* é🙂 */ -> rset");
    await page.locator('.node.error[data-part="root/rset"]').waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "rset");
    await editor.saves("a.usl", /rset$/);
    await editor.button("Problems").click();
    await page.getByRole("region", { name: "Problems" }).getByRole("button", { name: "Fix" }).click();
    await editor.shows(/🙂 \*\/ -> rest$/);
    await page.getByText("Compiles").waitFor();
  },
);

test("a curve's keys, tangents and sliders", { "guard.usl": GUARD }, async (editor, page) => {
  await editor.mode("Curves");
  await editor.field("steepness slider").fill("20");
  await editor.saves("guard.usl", GUARD.replace("steepness: 12", "steepness: 20"));

  await page.locator(".card", { hasText: "weary" }).click();
  const handle = (name) => page.locator(`.plot [aria-label="${name}"]`);
  const [[left, bottom], [right, top]] = [await editor.middle(handle("Key 1")), await editor.middle(handle("Key 4"))];
  const at = (x, y) => [left + x * (right - left), bottom + y * (top - bottom)];
  await page.keyboard.down("Shift");
  await editor.drag(handle("Key 2"), at(0.4, 0.3));
  await page.keyboard.up("Shift");
  await editor.shows(/0: 0, 0.4: 0.3 cubic, 0.8/);
  await editor.drag(handle("Leave tangent 2"), at(0.6, 0.7));
  await editor.shows(/0.4: 0.3 cubic\(arrive: (1\.9\d*|2|2\.0\d*), leave: \1\)/);
  await page.mouse.dblclick(...at(0.2, 0.5));
  await handle("Key 5").waitFor();
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await editor.saves("guard.usl", GUARD);
});

test("search finds any of 500 nodes and shows it", { "big.usl": LARGE }, async (editor, page) => {
  await page.getByText("501 nodes").waitFor();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("ision_97");
  await page.keyboard.press("Enter");
  await page.locator('.node.selected[data-part="choice:decision_97"]').click({ trial: true });
  assert.ok((await page.locator(".node").count()) < 100, "only nodes in view are drawn");
});
