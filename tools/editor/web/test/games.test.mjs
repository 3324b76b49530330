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

const OTHER = "graph other\nblackboard { foe: entity }\nroot -> wait(1s)\n";

async function playInUnreal(editor, page) {
  const [tell, wishes] = [(line) => editor.server.stdin.write(`${line}\n`), []];
  editor.printed.on("line", (line) => wishes.push(line));
  const game = spawn(join(dirname(USL), "examples/guards"), ["stream", "0", join(editor.folder, "guard.usl")]);
  const moment = page.getByRole("complementary", { name: "Moment" });
  try {
    const [port] = await once(createInterface(game.stdout), "line");
    // A double click on another asset changes only the end of the address.
    await editor.part("root").waitFor();
    await page.goto(`${editor.address}#other.usl`);
    await page.locator(".brand").getByText("other.usl").waitFor();

    editor.write("inputs.csv", "foe\n4294967297\n");
    editor.usl("run", "other.usl", "--inputs", "inputs.csv", "--trace", "other.jsonl");
    tell("entity 4294967297 The thief");
    await editor.mode("Debug");
    await editor.button("other.jsonl").click();
    await hasText(moment, "foeThe thief");

    tell(`playing\nselect ${port} North wall`);
    await hasText(moment, "^North wall");
    await page.locator(".brand").getByText("guard.usl").waitFor();
    tell(`select ${port} Tower`);
    await hasText(moment, "^Tower");

    await editor.part("watch.walk/patrol").click();
    await page.keyboard.press("F9");
    await page.getByText("Paused play at a breakpoint").waitFor();
    await hasText(moment, "started patrol");
    await editor.button("Remove the breakpoint on patrol").click();
    await editor.button("Resume play").click();
    await eventually(() => assert.deepEqual(wishes, ["pause", "resume"]));
    await eventually(async () => assert.doesNotMatch(await moment.textContent(), /started patrol/));

    // A second page leads for as long as it is open.
    const leads = async () => {
      const body = JSON.stringify({ agent: 0, stops: [], entities: 0, resume: false, focused: opened, closing: true });
      return (await (await fetch(`${editor.address}api/debug/host`, { method: "POST", body })).json()).leads;
    };
    const [opened, second] = [Date.now(), await editor.context.newPage()];
    await second.goto(editor.address);
    await hasText(second.getByRole("complementary", { name: "Moment" }), "^Tower");
    assert.equal(await leads(), false);
    await second.goto("about:blank");
    await eventually(async () => assert.ok(await leads()));

    // The server does not outlive an editor that has crashed.
    editor.stopped = true;
    editor.server.stdin.end();
    await once(editor.server, "exit");
  } finally {
    game.kill();
  }
}

const FILES = { "guard.usl": GUARD, "other.usl": OTHER };
test("the Unreal Editor's selection is followed, and its play paused", FILES, playInUnreal, { hosted: true });
