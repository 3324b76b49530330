// Blocks, events, parameters and variants, made with the mouse.
import assert from "node:assert/strict";
import { browserTests, eventually } from "./harness.mjs";

const test = browserTests();
const HEAD = "graph g\nblackboard { ready: bool }\ntask aim\ntask fire\ntask walk\nroot -> ";

const heading = (editor, id) => editor.part(id).locator("header");

async function liesInside(inner, outer) {
  const [a, b] = [await inner.boundingBox(), await outer.boundingBox()];
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
}

test(
  "steps are put in blocks, and dragged between lanes",
  { "g.usl": `${HEAD}aim -> fire\n` },
  async (editor, page) => {
    const becomes = (chain) => editor.saves("g.usl", `${HEAD}${chain}\n`);
    const lane = (id) => page.locator(`[data-lane="${id}"]`);
    const wrap = async (id, block) => {
      await heading(editor, id).click({ button: "right", position: { x: 20, y: 20 } });
      await editor.choose("Put in a block…");
      await editor.choose(block);
    };
    await editor.button("Show the text").click();
    await wrap("root/fire", "Repeat");
    await editor.enter("Every", "100ms");
    await becomes("aim -> repeat(3, every: 100ms) { fire }");
    await wrap("root/repeat", "Race");
    await lane("root/race[1]").getByRole("button", { name: "Step" }).click();
    await editor.choose("walk");
    await becomes("aim -> race { repeat(3, every: 100ms) { fire }, walk }");
    await editor.fit();
    assert.ok(await liesInside(editor.part("root/fire"), lane("root/race[0]")));
    assert.ok(await liesInside(editor.part("root/walk"), lane("root/race[1]")));

    const box = await lane("root/race[1]").boundingBox();
    await editor.drag(heading(editor, "root/aim"), [box.x + box.width - 20, box.y + box.height / 2]);
    await becomes("race { repeat(3, every: 100ms) { fire }, walk -> aim }");
    await editor.fit();
    await editor.drag(heading(editor, "root/walk"), await editor.spot(0.5, 0.92));
    await becomes("race { repeat(3, every: 100ms) { fire }, aim }\n\nsequence draft_1 = walk");

    await heading(editor, "root/race").click();
    await editor.field("Kind").selectOption("all");
    await editor.enter("Finally of arm 2", "walk");
    await editor.button("Delete arm 1").click();
    await becomes("all { aim finally walk }\n\nsequence draft_1 = walk");
    editor.usl("check", "g.usl");
  },
);

test("an if gets its condition from a list, and an else", { "g.usl": `${HEAD}aim\n` }, async (editor, page) => {
  await editor.drag(editor.output("root/aim"), await editor.spot(0.6, 0.7));
  await editor.choose("If");
  await editor.button("Pick for Condition of arm 1").click();
  await editor.choose("!ready");
  await editor.fit();
  await editor.button("Add an else").click();
  await page.locator('[data-lane="root/if[1]"]').getByRole("button", { name: "Step" }).click();
  await editor.choose("Fail");
  await editor.saves("g.usl", `${HEAD}aim -> if !ready { wait(0s) } else { fail }\n`);
  editor.usl("check", "g.usl");
});

const LISTENER = `graph g
blackboard { spot: vec3 }
targets beds { distance: float }
root -> c
choice c {
    evaluator look {} -> search
}
sequence search = wait(1s)
`;

test("events, parameters and an evaluator's new options", { "g.usl": LISTENER }, async (editor, page) => {
  await editor.mode("Blackboard");
  await editor.button("Add event").click();
  await editor.name("noise");
  await page.getByRole("group", { name: "noise" }).getByRole("button", { name: "Add field" }).click();
  await editor.enter("Name of new_field", "at");
  await editor.field("Type of at").selectOption("vec3");
  await editor.enter("Keep", "2s");
  await editor.saves("g.usl", /^event noise\(keep: 2s\) \{ at: vec3 \}$/m);

  await editor.button("search").click();
  await editor.button("Add parameter").click();
  await editor.enter("Parameter default", "1");
  await editor.saves("g.usl", /sequence search\(value: float = 1\) = wait/);

  await editor.fit();
  await editor.part("evaluator:c.look").click();
  await editor.field("Commit").selectOption("soft");
  await editor.field("Scores").selectOption("each beds");
  await page.getByLabel("Follow").waitFor();
  await editor.enter("Retry", "5s");
  await editor.saves("g.usl", /look\(commit: soft, each: beds, retry: 5s, remember: 8\)/);
  editor.usl("check", "g.usl");
  await editor.field("Scores").selectOption("on noise");
  await editor.saves("g.usl", /look\(commit: soft, retry: 5s, on: noise\)/);
});

const FAMILY = {
  "a.usl": 'graph child\nuse "lib.usl"\nroot -> live\n',
  "lib.usl": "task t\nchoice live { evaluator eat {} -> t, evaluator work(weight: 0.5) {} -> t }\n",
};

test("a library's choice is extended", FAMILY, async (editor, page) => {
  await editor.part("choice:live").click();
  await page.getByText("Extend it in this file").click();
  await editor.part("evaluator:live.eat").click();
  await page.getByText("Remove it in this file").click();
  await page.locator(".row.removed").waitFor();
  await editor.part("evaluator:live.work").click();
  await page.getByText("Override it in this file").click();
  await editor.enter("Weight", "2");
  const extension = "extend choice live {\n    remove eat\n    override evaluator work(weight: 2) {} -> t\n}\n";
  await editor.saves("a.usl", `${FAMILY["a.usl"]}\n${extension}`);
  editor.usl("check", "a.usl");
  assert.equal(editor.read("lib.usl"), FAMILY["lib.usl"]);
});

const ADVISED = `${HEAD}c\nchoice c { evaluator e(commit: true) { ready: rising } -> aim } -> walk\n`;

test("advice shows on its row, and is taken with a click", { "guard.usl": ADVISED }, async (editor, page) => {
  await page.getByText("1 hint").waitFor();
  await page.locator(".row.advice").click();
  await editor.button("Fix").click();
  await editor.saves("guard.usl", ADVISED.replace("true", "soft"));
});

const ARMS = `${HEAD}race { wait(1s) -> aim, within(9s) { if ready { fire } else { wait(0.2s) -> wait(5s) finally walk } } }\n`;

test("the debugger lights the running step of every arm", { "g.usl": ARMS }, async (editor, page) => {
  editor.usl("run", "g.usl", "--ticks", "8", "--trace", "run.jsonl");
  const running = () =>
    page.locator(".node.running").evaluateAll((nodes) => nodes.map((node) => node.dataset.part).sort());
  await editor.mode("Debug");
  await editor.button("run.jsonl").click();
  await editor.fit();
  await eventually(async () => assert.deepEqual(await running(), ["root/wait", "root/wait#2"]));
  await page.getByRole("slider", { name: "Time" }).click();
  await eventually(async () => assert.deepEqual(await running(), ["root/wait", "root/wait#3"]));
  assert.equal(await page.locator('.on-path[data-lane="root/if[1]"]').count(), 1);
  assert.equal(await page.locator('.on-path[data-lane="root/if[0]"]').count(), 0);
});
