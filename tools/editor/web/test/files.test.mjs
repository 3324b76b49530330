// Nothing is lost, and nothing in a file is taken for markup.
import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { browserTests, GUARD } from "./harness.mjs";

const test = browserTests();
const UNTIDY = `\u{feff}${GUARD.replace("\n", "\r\n").replace("task rest", "task\trest   // é\r")}  `;

test("opening and saving changes no byte, and an edit only its own", { "guard.usl": UNTIDY }, async (editor, page) => {
  await editor.part("evaluator:watch.walk").click();
  await page.keyboard.press("Control+s");
  await page.getByText("Saved guard.usl").waitFor();
  assert.equal(editor.read("guard.usl"), UNTIDY);
  await editor.enter("Weight", "0.35");
  await editor.shows(/weight: 0.35/);
  await page.getByLabel("Text", { exact: true }).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("// end");
  await editor.saves("guard.usl", `${UNTIDY.replace("weight: 0.3", "weight: 0.35")}// end`);
  assert.deepEqual(readdirSync(editor.folder), ["guard.usl"]);
});

const LATER = "usgraph-layout 2\nroot 0 0 0\n";

test(
  "a layout that cannot be read is reported and left alone",
  { "guard.usl": GUARD, "guard.usl.layout": LATER },
  async (editor, page) => {
    const banner = page.getByText("guard.usl.layout: it has version 2");
    await banner.waitFor();
    await editor.button("Auto arrange").click();
    await editor.save();
    assert.equal(editor.read("guard.usl.layout"), LATER);
    rmSync(join(editor.folder, "guard.usl.layout"));
    await banner.waitFor({ state: "detached" });
  },
);

test("a library is taken up when it appears", { "a.usl": 'graph a use "b.usl" root -> rest' }, async (editor, page) => {
  await page.getByText("1 error").waitFor();
  editor.write("b.usl", "/// Sits down.\ntask rest");
  await page.locator('header[data-tip="Sits down."]').waitFor();
  await page.getByText("Compiles").waitFor();
});

const MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>";

test(
  "names and comments are shown as text",
  { "<b>.usl": `graph a\n/// ${MARKUP}\ntask t\nroot -> t\ntest "${MARKUP}" {}` },
  async (editor, page) => {
    await editor.part("root/t").locator("header").hover();
    assert.equal(await page.getByRole("tooltip").textContent(), MARKUP);
    await page.keyboard.press("Control+k");
    await page.getByRole("menuitem", { name: MARKUP }).waitFor();
    assert.equal(await page.locator("b, img[src=x]").count(), 0);
  },
);
