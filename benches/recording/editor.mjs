// How long the editor takes to open a recording, in headless Chromium: editor.mjs GRAPH RECORDING
import { readFileSync } from "node:fs";
import { Editor, launch } from "../../tools/editor/web/test/harness.mjs";

const [graph, recording] = process.argv.slice(2).map((path) => readFileSync(path));
const browser = await launch();
const editor = await Editor.start(browser, { "graph.usl": graph, "long.recording": recording });
const isWhole = async (response) => response.url().endsWith("debug/view") && (await response.json()).ended !== null;
try {
  await editor.mode("Debug");
  await editor.button("long.recording").waitFor();
  const start = performance.now();
  const seconds = () => ((performance.now() - start) / 1000).toFixed(2);
  const [first, all] = await Promise.all([
    editor.page.getByLabel("Active path").waitFor().then(seconds),
    editor.page.waitForResponse(isWhole).then(seconds),
    editor.button("long.recording").click(),
  ]);
  console.log(`the editor: the first ticks after ${first} s, and all after ${all} s`);
} finally {
  await editor.stop();
  await browser.close();
}
