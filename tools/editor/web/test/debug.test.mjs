// "What if" and the debugger, on the example game.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { browserTests, eventually, GUARD, USL } from "./harness.mjs";

const test = browserTests();
const GAME = join(dirname(USL), "examples/guards");

/** The curve `near` of the guard's graph, at a distance. */
const near = (metres) => (1 - 1 / (1 + Math.exp(-12 * (metres / 40 - 0.4)))).toFixed(3);

function hasText(locator, expected) {
  return eventually(async () => assert.match(await locator.textContent(), new RegExp(expected)));
}

test("what if shows the scores, the winner and a map to steer by", { "guard.usl": GUARD }, async (editor, page) => {
  const verdict = page.locator(".verdict");
  await editor.mode("What if");
  await hasText(verdict, "^walk wins with 0.3");
  await editor.field("distance slider").fill("10");
  await hasText(editor.part("evaluator:watch.respond"), near(10));
  await page.locator('.node.on-path[data-part="intruder.warn/ring_bell"]').waitFor();

  await hasText(page.locator(".legend"), "^respondnapwalk$");
  const box = await page.getByLabel("Map of winners").boundingBox();
  await page.mouse.click(box.x + box.width - 3, box.y + 3);
  await hasText(verdict, "^nap wins");
  await editor.enter("distance", "0,9");
  await hasText(page.getByRole("alert"), "0,9 is not a number");
});

const HORDE = `graph horde targets foes { near: float } task hit root -> aim
choice aim { evaluator strike(each: foes) { foes.near: rising } -> hit }`;

test("each record has a colour of its own", { "horde.usl": HORDE }, async (editor, page) => {
  await editor.mode("What if");
  for (let index = 0; index < 12; index++) {
    await editor.button("Add a record to foes").click();
    await editor.field(`foes.${index}.id`).waitFor();
  }
  const colours = await page.locator(".standing").evaluateAll((all) => all.map((one) => one.getAttribute("style")));
  assert.equal(new Set(colours).size, 12);
});

test(
  "a trace is scrubbed, stopped at a breakpoint and loaded into what if",
  { "guard.usl": GUARD },
  async (editor, page) => {
    execFileSync(GAME, ["trace", join(editor.folder, "night.jsonl")]);
    const ticks = editor
      .read("night.jsonl")
      .trim()
      .split("\n")
      .flatMap((line) => JSON.parse(line).tick ?? []);
    const rings = ticks.find(({ agent, running }) => agent === "Tower" && running === "ring_bell");
    const [clock, time] = [page.locator("output"), page.getByRole("slider", { name: "Time" })];

    await editor.mode("Debug");
    await editor.button("night.jsonl").click();
    await editor.button("Agent Tower").click();
    await hasText(page.getByLabel("Active path"), "^walkpatrol$");
    await eventually(async () => assert.equal(await time.getAttribute("aria-valuemax"), "599"));
    await time.click();
    await hasText(clock, "^Tick (299|300) ");
    await page.keyboard.press("Home");
    await hasText(clock, "^Tick 0 ");

    await editor.button("Show everything").click();
    await editor.part("intruder.warn/ring_bell").click({ button: "right" });
    await editor.choose("Break when it starts");
    await editor.button("On to a breakpoint or change").click();
    await hasText(clock, `^Tick ${rings.tick} `);
    await hasText(page.getByLabel("Active path"), "^respondwarnring_bell$");
    await page.locator('.node.running[data-part="intruder.warn/ring_bell"]').waitFor();
    await hasText(editor.part("evaluator:watch.respond"), near(rings.blackboard.distance));

    await editor.button("One tick back").click();
    await editor.button("One tick back").click();
    await editor.button("Play").click();
    await page.getByText(`Stopped at a breakpoint, in tick ${rings.tick}`).waitFor();

    await editor.button("What if").click();
    await page.getByText(`From Tower, tick ${rings.tick}`).waitFor();
    await eventually(async () =>
      assert.equal(Number(await editor.field("distance").inputValue()), rings.blackboard.distance),
    );
    // The guard was walking as the tick began, so that option has the choice's momentum: 0.3 × 1.2.
    await hasText(editor.part("evaluator:watch.walk"), "0.360");
  },
);

const OWL = `graph owl

blackboard { hunger: float(0, 1), storm: bool }

task hunt
task roost

root -> night

choice night(rethink: 0s) {
    evaluator hunting(weight: 0.6) {
        when !storm
        hunger: rising
    } -> hunt
    evaluator resting(weight: 0.5) {} -> roost
}
`;

/** Two owls, whose hunger goes round. It records to a file, or streams until its input closes. */
const OWLS = `
#include <poll.h>
#include <iostream>
#include "owl.record.hpp"
#include "usgraph/stream.hpp"
using namespace usl::owl;
struct World {
    usgraph::Status hunt(Step&) { return usgraph::Status::Running; }
    usgraph::Status roost(Step&) { return usgraph::Status::Running; }
};
int main(int, char** words) {
    const bool live = words[1] == std::string("stream");
    const auto recorder = live ? usgraph::Recorder::stream(std::stoi(words[2])) : usgraph::Recorder::file(words[2]);
    std::cout << recorder.port() << std::endl;
    Tape tapes[] = {{recorder, 0, "Barn"}, {recorder, 1, "Tawny"}};
    Brain brains[2];
    World world;
    pollfd input{0, POLLIN, 0};
    for (int tick = 0; live ? poll(&input, 1, 20) == 0 : tick < 600; ++tick) {
        for (int owl = 0; owl < 2; ++owl) {
            Blackboard keys{(tick + 50 * owl) % 100 / 100.0f, false};
            tapes[owl].tick(brains[owl], keys, world, 0.1f);
        }
    }
}`;

let owls;

/** The game, built once from C++. */
function owlGame(editor) {
  if (owls) return owls;
  const folder = mkdtempSync(join(tmpdir(), "usl-owls-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  editor.usl("gen", "owl.usl", "--target", "cpp", "--out", folder);
  execFileSync("c++", ["-std=c++17", "-x", "c++", "-", "-I.", "-o", "owls"], { cwd: folder, input: OWLS });
  return (owls = join(folder, "owls"));
}

test("a bad pick in a recording is mended by example, and kept as a test", { "owl.usl": OWL }, async (editor, page) => {
  const file = `${owlGame(editor)}.recording`;
  execFileSync(owlGame(editor), ["file", file]);
  await editor.mode("Debug");
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), editor.button("Open a file").click()]);
  await picker.setFiles(file);
  await eventually(async () =>
    assert.equal(await page.getByRole("slider", { name: "Time" }).getAttribute("aria-valuemax"), "599"),
  );
  await editor.enter("Stop when", "hunger >= 0.7");
  await page.locator(".breakpoint").waitFor();
  await editor.button("On to a breakpoint or change").click();
  await hasText(page.locator("output"), "^Tick 70 ");
  await hasText(page.getByLabel("Active path"), "^restingroost$");

  await editor.button("It should have picked hunting").click();
  const why = page.locator(".why-not");
  await hasText(why, "hunting scores 0.42: its curve gives 0.7 for hunger; its weight is 0.6.");
  await editor.button("Keep as a test").click();
  await editor.saves("owl.usl", /set\(hunger: 0\.7\)\s+tick\s+expect picked night\.hunting/);
  assert.throws(() => editor.usl("test", "owl.usl"));
  await hasText(why.locator(".mend").first(), /Changes \d+ of 1199 other recorded moments/);
  await editor.button("Apply").first().click();
  await hasText(why, "It wins here.");
  await editor.save();
  editor.usl("test", "owl.usl");

  await editor.mode("Debug");
  await editor.button("Next difference").click();
  await hasText(page.locator("output"), "^Tick 71 ");
  await editor.button("Plot hunger").click();
  await hasText(page.getByLabel("Plot of hunger"), "0 to 0.9");
  await hasText(page.getByLabel("Plot of night"), "huntingresting");
  await editor.button("Keep Tawny on the timeline").click();
  await hasText(page.getByLabel("Timeline of Tawny"), "resting");
  await editor.button("Log").click();
  await editor.field("Whose log").selectOption("true");
  await editor.field("Search the log").fill("tawny hunt aborted");
  await hasText(page.getByRole("log"), "6 events in all");
  await page.getByRole("log").getByRole("button").first().click();
  await hasText(page.locator("output"), "^Tick 50 ");
});

test(
  "a breakpoint outlives a rename and a reload, and the debugger a restart",
  { "owl.usl": OWL },
  async (editor, page) => {
    const start = (port) => spawn(owlGame(editor), ["stream", port], { stdio: ["pipe", "pipe", "ignore"] });
    let game = start("0");
    try {
      const [port] = await once(createInterface(game.stdout), "line");
      await editor.part("evaluator:night.hunting").click({ button: "right" });
      await editor.choose("Break when it starts");
      editor.write("owl.usl", OWL.replace("hunting", "prowling"));
      await editor.part("evaluator:night.prowling").waitFor();
      await page.reload();
      await editor.mode("Debug");
      await editor.field("When to stop at prowling").selectOption("end");
      await editor.field("Whom to stop for at prowling").selectOption('"any"');
      game.stdin.end();
      await once(game, "exit");

      await editor.field("Port").fill(port);
      await editor.button("Attach").click();
      await page.getByText("Waiting for a game.").waitFor();
      game = start(port);
      await page.getByText(/Stopped at a breakpoint, in tick \d*(50 of Tawny|00 of Barn)/).waitFor();
      game.stdin.end();
      await page.getByText("The game has disconnected.").waitFor();
      game = start(port);
      await editor.button("Log").click();
      await editor.field("Search the log").fill("connected again");
      await hasText(page.getByRole("log"), "1 event in all");
      await editor.button("Save this session").click();
      await page.getByText("Saved as session-1.recording").waitFor();
      assert.match(editor.usl("replay", "session-1.recording", "--verify"), /did as the interpreter does/);
    } finally {
      game.kill();
    }
  },
);
