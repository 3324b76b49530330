// Uses a replay as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, withPage } from "./browser.mjs";

test("a replay plays, pauses, scrubs and explains a clicked character", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "replay-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "showcase.html");
  execFileSync(built("examples/showcase"), [file]);

  await withPage(`${pathToFileURL(file)}#t=0`, async (page) => {
    assert.equal(await page.textContent("h1"), "Showcase </script><b>");
    await page.getByRole("button", { name: "Play" }).click();
    await page.waitForFunction(() => viewer.time > 0);
    await page.getByRole("button", { name: "Pause" }).click();
    assert.equal(await page.evaluate(() => viewer.playing), false);

    await page.fill("#scrub", "30");
    await page.getByText("0:15 / 0:20").waitFor();
    const [x, y] = await page.evaluate(() => viewer.map.views[0].toPixels([30, 12]));
    await page.click("#map", { position: { x, y } });
    await page.getByText("It chose flee, which scores 0.56 against 0.06 for work.").waitFor();
    await page.getByText("0.75 → 0.56").waitFor();
    await page.getByText("Not eligible: rest (gas gives 0)").waitFor();

    await page.getByText("The alarm <i>sounds</i>").click();
    await page.getByText("0:10 / 0:20").waitFor();
    await page.keyboard.press("ArrowLeft");
    await page.getByText("It chose work").waitFor();

    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, -400);
    await page.waitForFunction(() => viewer.map.zoom > 1);
    await page.getByRole("button", { name: "Fit" }).click();
    assert.equal(await page.evaluate(() => viewer.map.zoom), 1);
    assert.deepEqual(await page.$$eval("#plots img", (plots) => plots.map((plot) => plot.naturalWidth)), [560, 560]);
  });
});
