// "What if" and the debugger, on the example game.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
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

test("dragging a curve changes the running game", { "guard.usl": GUARD }, async (editor, page) => {
  const game = spawn(GAME, ["stream", "0", join(editor.folder, "guard.usl")], { stdio: ["pipe", "pipe", "ignore"] });
  try {
    const [port] = await once(createInterface(game.stdout), "line");
    await editor.mode("Debug");
    await editor.field("Port").fill(port);
    await editor.button("Attach").click();
    await editor.button("Agent Tower").click();
    await editor.field("Live tuning").click();

    await editor.mode("Curves");
    const slider = editor.field("mid slider");
    const box = await slider.boundingBox();
    await editor.drag(slider, [box.x + box.width + 20, box.y]);
    await eventually(() => assert.match(editor.read("guard.usl"), /mid: 1,/));
    await editor.mode("Debug");
    // At the full 40 m this curve now gives a half, which beats walking. It gave nearly nothing before.
    await hasText(page.getByRole("complementary", { name: "Moment" }), "far1.000 → 0.500");
    await hasText(page.getByLabel("Active path"), "^respond");
    game.stdin.end();
    await page.getByText("The game has disconnected.").waitFor();
  } finally {
    game.kill();
  }
});
