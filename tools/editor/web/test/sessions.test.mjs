// Random sessions of a designer, beside a colleague who changes the file on the disk, against two rules:
// what the page calls saved is on the disk, and nobody's text goes without a question.
//
// Everything that either of them writes is a number of its own, its mark, so that it can be looked for.
// SESSIONS=50 runs more of them, and FIRST_SEED others.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { browserTests } from "./harness.mjs";

const test = browserTests();
const [SESSIONS, FIRST_SEED, STEPS] = [Number(process.env.SESSIONS ?? 3), Number(process.env.FIRST_SEED ?? 1), 40];
const ROWS = ["a", "b", "c"];
const START = `graph g
task t
root -> top
choice top {
${ROWS.map((row) => `    evaluator ${row}(weight: 1) {} -> t\n`).join("")}}
`;

const marksIn = (text) => text.match(/\b\d{4}\b/g) ?? [];
const weightOf = (row) => new RegExp(`(?<=evaluator ${row}\\(weight: )\\d+`);

class Session {
  /** The marks that must be on the page, and those that must be on the disk. */
  mine = new Set();
  theirs = new Set();
  /** The colleague's marks that the designer saw and replaced, or was asked about. */
  waived = new Set();
  /** The mark in a field that has not been handed in. */
  typed = null;
  count = 1000;
  log = [];

  constructor(editor, seed) {
    Object.assign(this, { editor, page: editor.page, state: seed * 7919 });
  }

  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return (this.state >>> 12) % count;
  }

  mark() {
    return String(++this.count);
  }

  waive(text) {
    for (const mark of marksIn(text)) {
      this.mine.delete(mark);
      this.waived.add(mark);
    }
  }

  async handIn() {
    if (this.typed) await this.page.keyboard.press("Enter");
    this.typed = null;
    await this.editor.settled();
  }

  async typeWeight() {
    await this.handIn();
    await this.editor.look();
    await this.editor.part(`evaluator:top.${ROWS[this.below(ROWS.length)]}`).click();
    this.waive(await this.editor.field("Weight").inputValue());
    await this.editor.field("Weight").fill((this.typed = this.mark()));
    this.mine.add(this.typed);
  }

  async setWeight() {
    await this.typeWeight();
    await this.handIn();
  }

  async comment() {
    await this.handIn();
    const mark = this.mark();
    await this.page.getByLabel("Text", { exact: true }).focus();
    await this.page.keyboard.press(this.below(2) ? "Control+End" : "Control+Home");
    await this.page.keyboard.insertText(`// ${mark}\n`);
    this.mine.add(mark);
  }

  async move() {
    await this.handIn();
    await this.editor.look();
    const [x, y] = await this.editor.middle(this.editor.part("root"));
    await this.editor.drag([x, y], [x, y + (this.below(2) ? 20 : -20)]);
  }

  async travel(name) {
    await this.handIn();
    await this.editor.look();
    if (await this.editor.button(name).isDisabled()) return;
    await this.editor.button(name).click();
    await this.page.waitForFunction(() => !document.head.hasAttribute("data-busy") || document.querySelector("dialog"));
    const dialog = this.page.getByRole("dialog");
    if (await dialog.count()) {
      this.waive((await dialog.locator("pre").allTextContents()).join(" "));
      await this.editor.button(["Cancel", "Leave these lines", "Replace them"][this.below(3)]).click();
    }
    await this.editor.settled();
    // My own marks may come and go here. The colleague's may not.
    const shown = marksIn(await this.editor.text());
    this.mine = new Set(shown.filter((mark) => !this.theirs.has(mark)));
  }

  undo() {
    return this.travel("Undo");
  }

  redo() {
    return this.travel("Redo");
  }

  async save() {
    this.typed = null;
    await this.page.keyboard.press("Control+s");
  }

  async answer() {
    await this.handIn();
    await this.editor.look();
    const lines = await this.page.locator(".banner pre").allTextContents();
    if (lines.length === 0) return;
    this.waive(lines.join(" "));
    await this.editor.button(this.below(2) ? "Keep my lines" : "Take the disk’s lines").click();
  }

  colleague() {
    const [before, mark] = [this.editor.read("g.usl"), this.mark()];
    const after = [
      () => before.replace(weightOf(ROWS[this.below(ROWS.length)]), mark),
      () => before.replace(weightOf(ROWS[this.below(ROWS.length)]), mark),
      () => `${before}// ${mark}\n`,
      () => before.replace("task t\n", `task t\ntask u${mark} // ${mark}\n`),
    ][this.below(4)]();
    // What they replace was on the disk for them to see.
    this.waive(
      marksIn(before)
        .filter((old) => !after.includes(old))
        .join(" "),
    );
    this.theirs.add(mark);
    this.editor.write("g.usl", after);
  }

  async restart() {
    await this.handIn();
    await this.editor.restart(() => this.below(2) && this.colleague());
  }

  async check() {
    const { editor, page } = this;
    await editor.settled();
    const disk = editor.read("g.usl");
    for (const mark of this.theirs) assert.ok(this.waived.has(mark) || disk.includes(mark), `${mark} left the disk`);
    // Half of the time, the next action meets a disk that the page has not looked at.
    const looked = this.below(2) === 1;
    if (looked) await editor.look();
    const shown = await editor.text();
    if (this.typed) assert.equal(await page.locator(":focus").inputValue(), this.typed);
    for (const mark of this.mine) assert.ok(mark === this.typed || shown.includes(mark), `${mark} left the page`);
    if (!looked || !(await page.getByText("All saved").count())) return;
    assert.equal(this.typed, null);
    assert.equal(shown, disk);
    const place = await page.locator('[data-id="root"]').evaluate((node) => node.style.transform);
    const layout = existsSync(join(editor.folder, "g.usl.layout")) && editor.read("g.usl.layout");
    const [, x, y] = /root (\S+) (\S+)/.exec(layout || "") ?? [];
    assert.equal(place, layout ? `translate(${x}px, ${y}px)` : this.arranged);
  }
}

const ODDS = { setWeight: 4, typeWeight: 2, comment: 2, move: 1, undo: 5, redo: 2, save: 5, answer: 4, colleague: 5 };
const ACTIONS = Object.entries(ODDS).flatMap(([action, odds]) => Array(odds).fill(action));

for (let seed = FIRST_SEED; seed < FIRST_SEED + SESSIONS; seed++) {
  test(`session ${seed} loses nothing`, { "g.usl": START }, async (editor, page) => {
    const session = new Session(editor, seed);
    session.arranged = await page.locator('[data-id="root"]').evaluate((node) => node.style.transform);
    const actions = Array.from({ length: STEPS }, () => ACTIONS[session.below(ACTIONS.length)]);
    actions[session.below(STEPS)] = "restart";
    for (const action of [...actions, "answer", "save"]) {
      session.log.push(action);
      try {
        await session[action]();
        await session.check();
      } catch (error) {
        error.message += `\nafter ${session.log.join(", ")}\n${await editor.text()}\n---\n${editor.read("g.usl")}`;
        throw error;
      }
    }
    await page.getByText("All saved").waitFor();
    assert.equal(await editor.text(), editor.read("g.usl"));
  });
}
