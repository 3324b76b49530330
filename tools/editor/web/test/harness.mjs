// Starts `usl edit` on a scratch folder, and drives its page in headless Chromium as a designer would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const REPOSITORY = resolve(import.meta.dirname, "../../../..");
export const USL = process.env.USL ?? join(resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target"), "debug/usl");
export const GUARD = readFileSync(join(REPOSITORY, "tools/editor/examples/guards/guard.usl"), "utf8");
/** Generous, since nothing waits this long unless it has failed. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}

/** Repeats an assertion until it holds. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await new Promise((resume) => setTimeout(resume, 30))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Editor {
  /** With `hosted`, the test stands for the Unreal Editor on the server's standard input and output. */
  static async start(browser, files, { hosted, ...options } = {}) {
    const editor = new Editor();
    editor.hosted = hosted;
    editor.folder = mkdtempSync(join(tmpdir(), "usl-edit-"));
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    editor.addresses = [];
    await editor.serve();
    const permissions = ["clipboard-read", "clipboard-write"];
    editor.context = await browser.newContext({ viewport: { width: 1680, height: 960 }, permissions, ...options });
    editor.page = await editor.context.newPage();
    editor.page.setDefaultTimeout(PATIENCE_MS);
    editor.faults = [];
    editor.page.on("pageerror", (error) => editor.faults.push(error.stack));
    editor.page.on("console", (message) => {
      const refused = editor.stopped && message.text().includes("net::ERR_");
      if (message.type() === "error" && !refused) editor.faults.push(message.text());
    });
    editor.page.on(
      "request",
      (request) => editor.addresses.some((ours) => request.url().startsWith(ours)) || editor.faults.push(request.url()),
    );
    await editor.page.goto(editor.address);
    return editor;
  }

  async serve() {
    const args = ["edit", this.folder, "--no-open", ...(this.hosted ? ["--hosted"] : [])];
    this.server = spawn(USL, args, { stdio: [this.hosted ? "pipe" : "ignore", "pipe", "ignore"] });
    await once(this.server, "spawn");
    this.printed = createInterface(this.server.stdout);
    [this.address] = await once(this.printed, "line");
    this.addresses.push(this.address);
  }

  /** Stops the server, runs `meanwhile`, and takes the page to a new server as its banner says. */
  async restart(meanwhile = () => {}) {
    this.stopped = true;
    this.server.kill();
    await once(this.server, "exit");
    await meanwhile();
    await this.serve();
    await this.enter("New address", this.address);
    await this.page.waitForURL((url) => url.href.startsWith(this.address) && !url.hash.startsWith("#work"));
    await this.look();
  }

  /** Waits until the page has no edit or save on its way. */
  settled() {
    return this.page.waitForFunction(() => !document.head.hasAttribute("data-busy"), null, { polling: 10 });
  }

  /** Has the page look at the disk now, as it does when its window is given the focus. */
  async look() {
    await this.page.evaluate(() => dispatchEvent(new Event("focus")));
    await this.settled();
  }

  /** What the text pane has, which must show the whole file. */
  async text() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async stop() {
    const faults = [...this.faults];
    await this.context.close();
    this.server.kill();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(faults, []);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  write(name, contents) {
    writeFileSync(join(this.folder, name), contents);
  }

  /** Runs another command of `usl` in the folder. It throws if that fails. */
  usl(...args) {
    return execFileSync(USL, args, { cwd: this.folder, stdio: "pipe" }).toString();
  }

  /** A node, or a row of a choice. */
  part(id) {
    return this.page.locator(`[data-part="${id}"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true }).and(this.page.locator("input, textarea, select, button"));
  }

  mode(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async enter(name, value) {
    await this.field(name).fill(value);
    await this.page.keyboard.press("Enter");
  }

  async choose(item) {
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** Answers the dialog that asks for a name. */
  async name(name) {
    await this.page.getByRole("dialog").getByLabel("Name").fill(name);
    await this.page.keyboard.press("Enter");
    await this.page.getByRole("dialog").waitFor({ state: "detached" });
  }

  /** Shows the whole graph, and waits for the view to come to rest. */
  async fit() {
    await this.settled();
    await this.button("Show everything").click();
    await this.page.waitForTimeout(250);
    const view = () => this.page.locator(".react-flow__viewport").getAttribute("style");
    await eventually(async () => {
      const before = await view();
      await this.page.evaluate(
        () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
      );
      assert.equal(await view(), before);
    });
  }

  /** A point on the canvas, as shares of its width and height. */
  async spot(x, y) {
    const box = await this.page.locator(".canvas").boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }

  async middle(locator) {
    await locator.hover({ trial: true });
    const box = await locator.boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  /** Each end is a locator or a point. */
  async drag(...ends) {
    const points = [];
    for (const end of ends) points.push(Array.isArray(end) ? end : await this.middle(end));
    await this.page.mouse.move(...points[0]);
    await this.page.mouse.down();
    await this.page.mouse.move(...points[1], { steps: 4 });
    await this.page.mouse.up();
  }

  output(id, port = "next") {
    return this.page.locator(`[data-handleid="${port} ${id}"]`);
  }

  link(from, to) {
    return this.drag(this.output(from), this.part(to).locator("header"));
  }

  /** Waits until the text pane matches. */
  shows(pattern) {
    return eventually(async () => assert.match(await this.text(), pattern));
  }

  /** Saves until the file is as expected, since the last edit may still be on its way. */
  saves(name, expected) {
    return eventually(async () => {
      await this.save();
      (expected instanceof RegExp ? assert.match : assert.equal)(this.read(name), expected);
    });
  }

  /** Waits for the server's answer too, since "All saved" may be left from before an edit that is on its way. */
  async save() {
    const answered = this.page.waitForResponse((response) => response.url().endsWith("/save"));
    await Promise.all([answered, this.page.keyboard.press("Control+s")]);
    await this.page.getByText("All saved").waitFor();
  }
}

/** Gives a function that declares a test on a folder of these files. A file's tests share one browser. */
export function browserTests() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return (name, files, body, options) =>
    test(name, async () => {
      const editor = await Editor.start(browser, files, options);
      try {
        await body(editor, editor.page);
      } catch (error) {
        await editor.page.screenshot({
          path: join(tmpdir(), `usl-edit-failed-${name.replace(/\W+/g, "-").slice(0, 24)}.png`),
        });
        throw error;
      } finally {
        await editor.stop();
      }
    });
}
