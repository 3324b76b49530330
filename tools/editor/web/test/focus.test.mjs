// Keys and clicks act once, on what has the focus, and no field or conversion drops a value unasked.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { browserTests, eventually, GUARD, USL } from "./harness.mjs";

const test = browserTests();
const FILES = { "guard.usl": GUARD };

test("a field keeps its text and focus through a reload", FILES, async (editor, page) => {
  await editor.part("evaluator:watch.walk").click();
  await editor.field("Weight").fill("0.45");
  await page.getByText("1 file not saved").waitFor();
  const theirs = GUARD.replace("    evaluator nap", "    evaluator shirk {} -> hide\n    evaluator nap");
  editor.write("guard.usl", theirs);
  await editor.part("evaluator:watch.shirk").waitFor();
  await page.keyboard.press("Backspace");
  assert.equal(await editor.field("Weight").inputValue(), "0.4");

  // A change under the field itself waits for it, and is then a question.
  editor.write("guard.usl", theirs.replace("weight: 0.3", "weight: 0.7"));
  await editor.look();
  assert.equal(await page.locator(":focus").inputValue(), "0.4");
  await page.keyboard.press("Enter");
  await editor.button("Keep my lines").click();
  await editor.saves("guard.usl", theirs.replace("weight: 0.3", "weight: 0.4"));
});

test("a refused value stops the save, with its reason", FILES, async (editor, page) => {
  await editor.part("evaluator:watch.walk").click();
  await editor.field("Weight").fill("0,5");
  for (let round = 0; round < 2; round++) {
    await page.keyboard.press("Control+s");
    await page.getByText("Nothing was saved. Weight: A number has no comma. Write 0.5").waitFor();
    await page.getByText("1 file not saved").waitFor();
  }
  await editor.field("Weight").fill("0.5");
  await editor.saves("guard.usl", GUARD.replace("weight: 0.3", "weight: 0.5"));
});

test("a paste into the text is not also one onto the canvas", FILES, async (editor, page) => {
  const text = "graph g\ntask t\nroot -> c\nchoice c {\n    evaluator e {} -> t\n}\n";
  await page.locator(".cm-line").nth(4).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+v");
  await editor.part("choice:c").waitFor();
  await editor.settled();
  await editor.save();
  assert.equal(editor.read("guard.usl"), text);
});

test("Delete on a curve's key takes the key", FILES, async (editor, page) => {
  await editor.mode("What if");
  await editor.part("choice:watch").locator("header").click();
  await page.locator(".standing > button", { hasText: "nap" }).click();
  await page.locator("button.reason", { hasText: "fatigue" }).click();
  await page.locator('.plot [aria-label="Key 2"]').click();
  await page.keyboard.press("Delete");
  await editor.saves("guard.usl", GUARD.replace(" 0.5: 0.1 cubic,", ""));
});

test("a double click deletes or creates once", FILES, async (editor, page) => {
  await editor.mode("Blackboard");
  await editor.button("Delete courage").dblclick({ delay: 150 });
  await editor.mode("Graph");
  await page.mouse.click(...(await editor.spot(0.3, 0.85)), { button: "right" });
  await editor.choose("Choice…");
  await page.getByRole("dialog").getByLabel("Name").fill("spare");
  await editor.button("Create").dblclick();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await editor.settled();
  await editor.saves("guard.usl", `${GUARD.replace(/ +courage: float.*\n/, "")}\nchoice spare {}\n`);
});

const CURVES = "blackboard { nerve: float = 0.5 }\ncurve edge = step(at: 0.3)\ncurve bold = bell(mid: nerve)\n";

test("a change of shape or type keeps the value, or asks", { "a.usl": CURVES }, async (editor, page) => {
  await editor.mode("Curves");
  await editor.field("Shape").selectOption("keys");
  await editor.shows(/edge = keys \{ 0: 0 constant, 0.3: 1, 1: 1 \}/);
  await page.locator(".card", { hasText: "bold" }).click();
  await editor.field("Shape").selectOption("keys");
  await page.getByText("It will no longer follow nerve").waitFor();
  await editor.button("Cancel").click();

  await editor.mode("Blackboard");
  await editor.field("Type of nerve").selectOption("int");
  await page.getByText("That type cannot keep 0.5").waitFor();
  await editor.button("Cancel").click();
  await editor.saves("a.usl", CURVES.replace("step(at: 0.3)", "keys { 0: 0 constant, 0.3: 1, 1: 1 }"));
});

const REMARKED = GUARD.replace("    evaluator nap", "    // Only at night.\n    evaluator nap");

test("an evaluator is copied and moved with its comment", { "guard.usl": REMARKED }, async (editor, page) => {
  const [nap, respond] = [/ +\/\/ Only.*\n.*\n/.exec(REMARKED)[0], / +evaluator respond.*\n/.exec(REMARKED)[0]];
  await editor.part("choice:watch").locator("header").click();
  await page.keyboard.press("Control+c");
  await editor.button("Move nap up").click();
  const moved = REMARKED.replace(respond + nap, nap + respond);
  await editor.saves("guard.usl", moved);
  await editor.part("evaluator:watch.nap").click();
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Home");
  await editor.part("evaluator:intruder.warn").click();
  await page.keyboard.press("Control+v");
  await editor.saves("guard.usl", moved.replace("    evaluator fight", `${nap}    evaluator fight`));
});

test("live tuning waits to be asked, and then writes only new values", FILES, async (editor, page) => {
  const game = spawn(join(dirname(USL), "examples/guards"), ["stream", "0", join(editor.folder, "guard.usl")], {
    stdio: ["pipe", "pipe", "ignore"],
  });
  try {
    const [port] = await once(createInterface(game.stdout), "line");
    await editor.part("evaluator:watch.nap").click();
    await editor.enter("Rank", "3");
    await editor.mode("Debug");
    await editor.field("Port").fill(port);
    await editor.button("Attach").click();
    await editor.button("Agent Tower").click();
    assert.equal(await editor.field("Live tuning").getAttribute("aria-checked"), "false");
    await editor.field("Live tuning").click();

    await editor.part("evaluator:watch.walk").click();
    await page.getByRole("slider", { name: "Time" }).click();
    await page.keyboard.press("Backspace");
    await editor.part("evaluator:watch.respond").click();
    await page.keyboard.press("Backspace");
    await editor.part("evaluator:watch.respond").waitFor({ state: "detached" });
    await editor.mode("Graph");
    await editor.part("evaluator:watch.walk").click();
    await editor.enter("Weight", "0.4");
    await eventually(() => assert.equal(editor.read("guard.usl"), GUARD.replace("weight: 0.3", "weight: 0.4")));
    await page.getByText("1 file not saved").waitFor();
  } finally {
    game.kill();
  }
});
