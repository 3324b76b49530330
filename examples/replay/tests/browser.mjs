// Opens pages in Chromium, for the tests of every example.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = new URL("../../../", import.meta.url);
const { chromium } = createRequire(new URL("tools/editor/web/package.json", root))("playwright-core");

/** The path of a program that Cargo has built. */
export function built(name) {
  return resolve(fileURLToPath(root), process.env.CARGO_TARGET_DIR ?? "target", "debug", name);
}

/** Gives `use` a page, and fails if the page reports an error. */
export async function withPage(address, use) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(address);
    await page.waitForFunction(() => globalThis.viewer?.map.views.length);
    await use(page);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}
