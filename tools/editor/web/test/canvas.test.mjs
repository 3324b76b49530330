// What users of other graph editors reach for.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { browserTests, eventually, GUARD } from "./harness.mjs";
import { LARGE } from "./large-graph.mjs";

const test = browserTests();
const FILES = { "guard.usl": GUARD };

const placeIn = (editor, id) =>
  new RegExp(`^${id} (\\S+) (\\S+)$`, "m").exec(editor.read("guard.usl.layout")).slice(1).map(Number);

test("a comment box takes its nodes along", FILES, async (editor, page) => {
  await editor.fit();
  await editor.part("choice:intruder").locator("header").click();
  await page.keyboard.press("c");
  await eventually(async () => assert.equal(await page.locator(".title:focus").inputValue(), "Comment"));
  await page.keyboard.type("On the wall");
  await editor.saves("guard.usl", `${GUARD}\n// box: On the wall\n`);
  const ids = ["box:On_the_wall", "choice:intruder", "choice:watch"];
  const before = ids.map((id) => placeIn(editor, id)[1]);
  const [x, y] = await editor.middle(page.locator(".box header"));
  await editor.drag([x, y], [x, y - 80]);
  await editor.save();
  const [box, inside, outside] = ids.map((id, index) => placeIn(editor, id)[1] - before[index]);
  assert.ok(box < 0);
  assert.deepEqual([inside, outside], [box, 0]);

  const size = await page.locator(".box").evaluate((node) => node.parentElement.style.width);
  await page.reload();
  await editor.fit();
  assert.equal(await page.locator(".box").evaluate((node) => node.parentElement.style.width), size);
  await page.locator(".box header").click();
  await page.keyboard.press("Delete");
  await editor.saves("guard.usl", GUARD);
});

test("an evaluator is dragged into another choice, or copied there", FILES, async (editor, page) => {
  const walk = / +evaluator walk.*\n/.exec(GUARD)[0];
  await editor.fit();
  await editor.drag(page.getByLabel("Drag walk"), editor.part("choice:intruder").locator("header"));
  const moved = GUARD.replace(walk, "").replace("    evaluator warn", `${walk}    evaluator warn`);
  await editor.saves("guard.usl", moved);
  await editor.fit();
  await page.keyboard.down("Alt");
  await editor.drag(page.getByLabel("Drag walk"), editor.part("choice:watch").locator("footer"));
  await page.keyboard.up("Alt");
  await editor.saves("guard.usl", moved.replace("-> rest\n", `-> rest\n${walk}`));
});

test("a step is inserted on a link, from its menu or by a drop", FILES, async (editor, page) => {
  const onLink = async (from) => {
    const [x, y] = await editor.middle(editor.output(from));
    return [x + 20, y];
  };
  await editor.fit();
  await page.mouse.click(...(await onLink("watch.walk/patrol")), { button: "right" });
  await editor.choose("Insert a step…");
  await editor.choose("rest");
  await editor.saves("guard.usl", GUARD.replace("patrol -> wait", "patrol -> rest -> wait"));
  await editor.fit();
  await page.mouse.click(...(await editor.spot(0.3, 0.9)), { button: "right" });
  await editor.choose("hide");
  await editor.drag(editor.part("draft_1/hide"), await onLink("root"));
  await editor.saves("guard.usl", /root -> hide -> watch/);
  assert.doesNotMatch(editor.read("guard.usl"), /draft/);
});

test("a branch folds, and a search in arguments unfolds it", FILES, async (editor, page) => {
  await editor.part("evaluator:watch.respond").click({ button: "right" });
  await editor.choose("Fold the branch");
  await editor.part("choice:intruder").waitFor({ state: "detached" });
  assert.equal(await editor.button("Unfold").textContent(), "+5");
  await page.getByText("All saved").waitFor();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("speed: 2");
  await page.keyboard.press("Enter");
  await page.locator('.node.selected[data-part="intruder.fight/chase"]').waitFor();

  await editor.button("intruder").click();
  await page.getByRole("region", { name: "Reached from" }).getByRole("button").click();
  await page.locator('.row.selected[data-part="evaluator:watch.respond"]').waitFor();
});

test("a paste lands at the pointer and brings its keys", { ...FILES, "new.usl": "graph n\n" }, async (editor, page) => {
  await editor.part("choice:watch").locator("header").click();
  await page.keyboard.press("Control+c");
  await editor.button("new.usl").click();
  await page.getByText("1 node", { exact: true }).waitFor();
  const [x, y] = await editor.spot(0.4, 0.6);
  await page.mouse.click(x, y);
  await page.keyboard.press("Control+v");
  const box = await editor.part("choice:watch").locator("header").boundingBox();
  assert.ok(Math.abs(box.x - x) < 3 && box.y < y && y < box.y + box.height);
  await editor.saves("new.usl", /distance: float\(0, 40\) = 40/);
  assert.doesNotMatch(editor.read("new.usl"), /courage/);
});

const USERS = { "a.usl": 'graph a\nuse "lib.usl"\nroot -> t\n', "lib.usl": "task t\n" };

test("a file is renamed under unsaved edits, and deleted", USERS, async (editor, page) => {
  await editor.enter("Graph description", "Mine.");
  await editor.button("lib.usl").click({ button: "right" });
  await editor.choose("Rename…");
  await editor.name("body");
  await editor.saves("a.usl", `/// Mine.\n${USERS["a.usl"].replace("lib", "body")}`);
  await editor.button("a.usl").click({ button: "right" });
  await editor.choose("Delete…");
  await editor.button("Delete it").click();
  await page.getByText("Open a graph").waitFor();
  assert.deepEqual(readdirSync(editor.folder), ["body.usl"]);
});

test("a key is placed finely in a zoomed curve", FILES, async (editor, page) => {
  await editor.mode("Curves");
  await page.locator(".card", { hasText: "weary" }).click();
  const key = page.locator('.plot [aria-label="Key 2"]');
  await key.click();
  for (let step = 0; step < 3; step++) await editor.button("Zoom in on the curve").click();
  const [[x, y], plot] = [await editor.middle(key), await page.locator(".plot").boundingBox()];
  await editor.drag([x, y], [x + (plot.width - 42) / 4, y]);
  // A quarter of the plot's width is a thirty-second of the whole.
  await editor.shows(/0: 0, 0.53[012]: 0.1 cubic/);
});

test("auto arrange keeps the selection readable on a small screen", { "big.usl": LARGE }, async (editor, page) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await editor.button("decision_60").click();
  await editor.fit();
  await editor.button("Auto arrange").click();
  await eventually(async () => {
    const [node, canvas] = [
      await editor.part("choice:decision_60").boundingBox(),
      await page.locator(".canvas").boundingBox(),
    ];
    assert.ok(node.width > 160 && node.x > canvas.x && node.x + node.width < canvas.x + canvas.width);
    assert.ok(node.y > canvas.y && node.y + node.height < canvas.y + canvas.height);
  });
});
