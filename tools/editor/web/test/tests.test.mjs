// A graph's own tests, in the editor.
import assert from "node:assert/strict";
import { browserTests, eventually, GUARD } from "./harness.mjs";

const test = browserTests();
const TESTED = `${GUARD}
test "walks when all is quiet" { tick expect picked watch.walk }
test "answers at 21 m" {
    tick
    set(distance: 21)
    tick(8, dt: 100ms)
    expect picked watch.respond
}
`;

test(
  "a failing test opens in what if, and passes once it is mended there",
  { "guard.usl": TESTED },
  async (editor, page) => {
    await page.getByText("1 of 2 tests failing").waitFor();
    await editor.button("fails answers at 21 m").click();
    const result = page.getByRole("status", { name: "Test" });
    await result.getByText("watch picked walk").waitFor();
    await eventually(async () => assert.equal(await editor.field("distance").inputValue(), "21"));
    // The guard has been walking, so that option has its momentum: 0.3 × 1.2.
    await eventually(async () => assert.match(await page.locator(".verdict").textContent(), /^walk wins with 0.36/));

    await page.locator(".standing > button", { hasText: "respond" }).click();
    await page.locator("button.reason", { hasText: "far" }).click();
    await editor.enter("mid", "0.6");
    await result.getByText("The test passes.").waitFor();
    await page.getByText("2 tests passing").waitFor();
    await eventually(async () => assert.match(await page.locator(".verdict").textContent(), /^respond wins/));
    await editor.save();
    editor.usl("test", "guard.usl");
  },
);
