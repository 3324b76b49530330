// History, saving and changes on the disk: nobody's work is lost.
import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { browserTests, GUARD } from "./harness.mjs";

const test = browserTests();
const FILES = { "guard.usl": GUARD };
const weighted = (text, weight) => text.replace("walk(weight: 0.3)", `walk(weight: ${weight})`);
/** This changes the line above the one that `weighted` does. */
const dozing = (text) => text.replace("evaluator nap", "evaluator doze");

async function setWeight(editor, weight) {
  await editor.part("evaluator:watch.walk").click();
  await editor.enter("Weight", weight);
  await editor.shows(new RegExp(`walk\\(weight: ${weight}\\)`));
}

test("undo takes back my edit, and not what came from the disk after it", FILES, async (editor) => {
  await setWeight(editor, "0.4");
  await editor.save();
  editor.write("guard.usl", dozing(weighted(GUARD, "0.4")));
  await editor.part("evaluator:watch.doze").waitFor();
  await editor.button("Undo").click();
  await editor.saves("guard.usl", dozing(GUARD));
  assert.ok(await editor.button("Undo").isDisabled());
});

test("a save merges with a change to other lines", FILES, async (editor) => {
  await setWeight(editor, "0.4");
  editor.write("guard.usl", `${dozing(GUARD)}// theirs`);
  await editor.saves("guard.usl", `${dozing(weighted(GUARD, "0.4"))}// theirs`);
});

test("lines that both changed are shown, and nothing is saved before the answer", FILES, async (editor, page) => {
  await setWeight(editor, "0.4");
  const theirs = dozing(weighted(GUARD, "0.7")).replace("task hide", "task hide // theirs");
  editor.write("guard.usl", theirs);
  await page.keyboard.press("Control+s");
  await page.getByText("Nothing was saved").waitFor();
  assert.deepEqual(await page.locator(".diff mark").count(), 2);
  assert.match(await page.locator(".diff").textContent(), /weight: 0.7.*weight: 0.4/s);
  assert.equal(editor.read("guard.usl"), theirs);
  await editor.button("Take the disk’s lines").click();
  await page.getByText("All saved").waitFor();
  await editor.button("Undo").click();
  await editor.saves("guard.usl", /walk\(weight: 0.4\)/);
  assert.match(editor.read("guard.usl"), /task hide \/\/ theirs/);
});

test("edits that were undone under a conflict can be redone", FILES, async (editor, page) => {
  await setWeight(editor, "0.4");
  await setWeight(editor, "0.5");
  editor.write("guard.usl", weighted(GUARD, "0.7"));
  await page.locator(".banner").waitFor();
  await editor.button("Undo").click();
  await editor.button("Undo").click();
  await editor.shows(/weight: 0.7/);
  await editor.button("Redo").click();
  await editor.button("Replace them").click();
  await editor.button("Redo").click();
  await editor.saves("guard.usl", weighted(GUARD, "0.5"));
});

test("undoing the first move takes the layout file away", FILES, async (editor, page) => {
  const header = editor.part("choice:watch").locator("header");
  const [left, top] = await editor.middle(header);
  await editor.drag(header, [left, top + 120]);
  await editor.saves("guard.usl.layout", /choice:watch/);
  await editor.button("Undo").click();
  await page.getByText("1 file not saved").waitFor();
  await editor.save();
  assert.deepEqual(readdirSync(editor.folder), ["guard.usl"]);
});

const LIBRARY = { "a.usl": "blackboard { hp: float }\n", "b.usl": 'graph b use "a.usl" root -> set(hp: 1)\n' };

test("a rename across files is saved and undone in all of them or in none", LIBRARY, async (editor, page) => {
  const both = () => Object.keys(LIBRARY).map((name) => editor.read(name));
  await editor.mode("Blackboard");
  await editor.field("Name of hp").fill("life");
  await editor.save();
  const renamed = Object.values(LIBRARY).map((text) => text.replace("hp", "life"));
  assert.deepEqual(both(), renamed);

  await editor.button("b.usl").click();
  await page.locator(".brand", { hasText: "b.usl" }).waitFor();
  await editor.button("Undo").click();
  await page.getByText("2 files not saved").waitFor();
  chmodSync(join(editor.folder, "b.usl"), 0o444);
  await page.keyboard.press("Control+s");
  await page.getByText(/Nothing was saved.*read-only/).waitFor();
  assert.deepEqual(both(), renamed);
  chmodSync(join(editor.folder, "b.usl"), 0o644);
  await editor.save();
  assert.deepEqual(both(), Object.values(LIBRARY));
});

test("unsaved edits follow a file that moves, and outlive one that goes", FILES, async (editor, page) => {
  await setWeight(editor, "0.4");
  mkdirSync(join(editor.folder, "npc"));
  renameSync(join(editor.folder, "guard.usl"), join(editor.folder, "npc/sentry.usl"));
  await page.locator(".brand", { hasText: "npc/sentry.usl" }).waitFor();
  await editor.saves("npc/sentry.usl", weighted(GUARD, "0.4"));

  rmSync(join(editor.folder, "npc/sentry.usl"));
  await page.getByText("1 file not saved").waitFor();
  await editor.button("Save as…").click();
  await editor.name("kept");
  assert.equal(editor.read("kept.usl"), weighted(GUARD, "0.4"));
  await editor.button("Undo").click();
  await editor.saves("kept.usl", GUARD);
  rmSync(join(editor.folder, "kept.usl"));
  await editor.button("Save it again").click();
  await editor.saves("kept.usl", GUARD);
});

test("unsaved edits go along to a restarted server", FILES, async (editor) => {
  await setWeight(editor, "0.4");
  await editor.restart(() => editor.write("guard.usl", dozing(GUARD)));
  await editor.saves("guard.usl", dozing(weighted(GUARD, "0.4")));
});
