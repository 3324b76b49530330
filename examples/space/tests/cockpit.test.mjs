// Flies a ship as a person would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { built, withPage } from "../../replay/tests/browser.mjs";

test("a person flies, reads a mind, mines and quits", { timeout: 120_000 }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "space-"));
  const map = "--ships 1 --side 400 --mines 30".split(" ");
  const game = spawn(built("space"), ["play", "<b>Pilot", ...map, "--out", folder], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(game, "exit");
  context.after(() => {
    game.kill();
    rmSync(folder, { recursive: true });
  });
  const [line] = await once(createInterface(game.stdout), "line");
  const address = line.replace("Open ", "");

  assert.equal((await fetch(new URL("/quit", address), { method: "POST" })).status, 404);
  for (const body of ["{", '{"advance":true,"orders":[{"go_to":[1e99,0]}]}']) {
    assert.equal((await fetch(`${address}turn`, { method: "POST", body })).status, 400);
  }

  await withPage(address, async (page) => {
    await page.locator("#pilot").getByText("<b>Pilot").waitFor();
    await page.getByLabel("Game seconds a second").selectOption("20");
    await page.getByRole("button", { name: "Fit" }).click();
    await page.waitForFunction(() => viewer.map.views[0].centre[0] === 200);
    const [x, y] = await page.evaluate(() => viewer.map.views[0].toPixels([200, 20]));
    await page.click("#map", { position: { x, y } });
    await page.waitForFunction(() => viewer.recording.start >= 2);

    await page.selectOption("#who", "1");
    await page.locator("#inspector").getByText("Choice duty").waitFor();
    await page.getByRole("button", { name: "Mine", exact: true }).click();
    await page.waitForFunction(() => Number(document.querySelector("#gauges > :nth-child(9)").textContent) >= 10);
    await page.getByRole("button", { name: "Quit" }).click();
    await page.getByText("Saved. You can close this page.").waitFor();
  });

  assert.deepEqual(await exited, [0, null]);
  assert.match(readFileSync(join(folder, "accounts.xml"), "utf8"), /name="&lt;b&gt;Pilot"/);
  assert.match(readFileSync(join(folder, "account-1/session-1.csv"), "utf8"), /,<b>Pilot,\d+,\d+,mine,,ore,10\n/);
});
