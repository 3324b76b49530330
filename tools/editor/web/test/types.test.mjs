// Names, classes and rotators, in the editor.
import assert from "node:assert/strict";
import { browserTests, eventually } from "./harness.mjs";

const test = browserTests();
const SENTRY = `graph sentry

blackboard {
    state: float
    hound: class(Pawn)
    gaze: rotator = rotator(0, 90, 0)
    side: name = "North Guard"
}

task say(line: name(String))

root -> watch

choice watch {
    evaluator challenge { when side != "North Guard" } -> say("Who goes there?")
    evaluator look(weight: 0.8) { normalize(gaze.yaw, -180, 180): rising } -> say("All is well")
}
`;

test("a key becomes a tag, and what if takes any name", { "sentry.usl": SENTRY }, async (editor, page) => {
  await editor.mode("Blackboard");
  await editor.field("Type of state").selectOption("name");
  await editor.saves("sentry.usl", /state: name\n/);
  await editor.enter("Range of state", "GameplayTag");
  await editor.enter("Default of state", '"State.Idle"');
  await editor.saves("sentry.usl", /state: name\(GameplayTag\) = "State.Idle"/);

  await editor.mode("What if");
  const verdict = () => page.locator(".verdict").textContent();
  await eventually(async () => assert.match(await verdict(), /^look wins/));
  await editor.enter("side", "The Southern Rabble");
  await eventually(async () => assert.match(await verdict(), /^challenge wins/));
  assert.equal(await editor.field("side").inputValue(), "The Southern Rabble");
  assert.equal(await editor.field("gaze.yaw").inputValue(), "90");
});
