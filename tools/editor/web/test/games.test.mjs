// Live tuning from end to end: a real game in each language, the editor attached, and a curve dragged.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { browserTests, eventually, GUARD, REPOSITORY, USL } from "./harness.mjs";

const test = browserTests();

function hasText(locator, expected) {
  return eventually(async () => assert.match(await locator.textContent(), new RegExp(expected)));
}

/** Drags the middle of the curve `near` to 0 or 1. */
async function dragMiddle(editor, to) {
  await editor.mode("Curves");
  const slider = editor.field("mid slider");
  const box = await slider.boundingBox();
  await editor.drag(slider, [to ? box.x + box.width + 20 : box.x - 20, box.y]);
  await eventually(() => assert.match(editor.read("guard.usl"), new RegExp(`mid: ${to},`)));
  await editor.mode("Debug");
}

/** `command` gives a game's program and arguments for a port. This gives what each run of it printed after the port. */
async function tuneAndRestart(editor, page, command) {
  const [moment, path] = [page.getByRole("complementary", { name: "Moment" }), page.getByLabel("Active path")];
  const printed = [];
  let game;
  const start = async (port) => {
    game = spawn(...command(port), { stdio: ["pipe", "pipe", "ignore"] });
    const lines = [];
    printed.push(lines);
    createInterface(game.stdout).on("line", (line) => lines.push(line));
    await eventually(() => assert.ok(lines.length > 0));
    return lines.shift();
  };
  try {
    const port = await start("0");
    await editor.mode("Debug");
    await editor.field("Port").fill(port);
    await editor.button("Attach").click();
    await editor.button("Agent Tower").click();
    await hasText(path, "^walk");
    await editor.field("Live tuning").click();

    // At the full 40 m this curve now gives a half, which beats walking. It gave nearly nothing before.
    await dragMiddle(editor, 1);
    await hasText(moment, "far1.000 → 0.500");
    await hasText(path, "^respond");

    game.stdin.end();
    await Promise.all([once(game, "exit"), page.getByText("The game has disconnected.").waitFor()]);
    await start(port);
    await page.getByText("The game has disconnected.").waitFor({ state: "detached" });
    await hasText(path, "^respond");
    await dragMiddle(editor, 0);
    await hasText(path, "^walk");
    return printed;
  } finally {
    game.kill();
  }
}

test("a Rust game is tuned, restarted and tuned again", { "guard.usl": GUARD }, async (editor, page) => {
  const program = join(dirname(USL), "examples/guards");
  await tuneAndRestart(editor, page, (port) => [program, ["stream", port, join(editor.folder, "guard.usl")]]);
});

test("a C++ game is tuned, restarted and tuned again", { "guard.usl": GUARD }, async (editor, page) => {
  const [program, machine] = ["guards", "guard.usl.machine"].map((name) => join(editor.folder, name));
  editor.usl("gen", "guard.usl", "--target", "cpp", "--out", "generated", "--machines");
  const source = join(REPOSITORY, "tools/editor/examples/guards/main.cpp");
  execFileSync("c++", ["-std=c++17", "-Igenerated", source, "-o", program], { cwd: editor.folder });
  const [first, second] = await tuneAndRestart(editor, page, (port) => [program, [port, machine]]);
  assert.deepEqual(first.slice(0, 2), ["patrol", "ring_bell"]);
  // The game was not rebuilt, and yet starts as it was tuned.
  assert.deepEqual([second[0], second.at(-1)], ["ring_bell", "patrol"]);
});
