// How long an edit takes to show in a graph of 501 nodes: from the key press to the frame after the canvas changes.
// Run it on a release build: USL=target/release/usl node tools/editor/web/bench.mjs
import { Editor, launch } from "./test/harness.mjs";
import { LARGE } from "./test/large-graph.mjs";

const ROUNDS = 9;
const browser = await launch();
const editor = await Editor.start(browser, { "big.usl": LARGE });
const { page } = editor;

/** `prepare` is not timed. `press` sends one key, whose effect is `selector` appearing or going. */
async function measure(name, selector, prepare, press) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await prepare(round);
    await page.waitForTimeout(300);
    await page.evaluate((selector) => {
      const look = () => document.querySelector(selector)?.textContent;
      const before = look();
      let start;
      addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
      window.shown = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (look() === before) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document.querySelector(".canvas"), { subtree: true, childList: true, characterData: true });
      });
    }, selector);
    await page.keyboard.press(press);
    times.push(await page.evaluate(() => window.shown));
  }
  times.sort((a, b) => a - b);
  console.log(`${name.padEnd(36)} least ${times[0].toFixed(0)} ms, median ${times[ROUNDS >> 1].toFixed(0)} ms`);
}

async function find(name) {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

try {
  await page.getByText("501 nodes").waitFor();
  await find("decision_60");
  const [choice, row] = ['[data-part="choice:decision_60"]', '[data-part="evaluator:decision_60.option_1"]'];
  await page.locator(row).click();
  await measure("Set a weight", row, (round) => editor.field("Weight").fill(`${round + 2}`), "Enter");
  const toHeader = async () => {
    await page.locator(".cm-line", { hasText: "choice decision_60(" }).click();
    await page.keyboard.press("End");
    for (let step = 0; step < "s) {".length; step++) await page.keyboard.press("ArrowLeft");
  };
  await measure("Type in the text", choice, (round) => round === 0 && toHeader(), "1");
} finally {
  await editor.stop();
  await browser.close();
}
