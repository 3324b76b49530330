// Starts `usl lsp`, which does all the work, and opens graphs in `usl edit`.
const vscode = require("vscode");
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
let restarting = Promise.resolve();

const program = () => vscode.workspace.getConfiguration("usl").get("path") || "usl";

async function stop() {
  const running = client;
  client = undefined;
  // A server that has crashed cannot be stopped, and need not be.
  await running?.dispose().catch(() => {});
}

async function start() {
  try {
    await promisify(execFile)(program(), ["--version"]);
  } catch {
    const message = `Cannot run "${program()}". Install usl, or give its place in the setting usl.path.`;
    vscode.window.showErrorMessage(message, "Open the Setting").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "usl.path");
    });
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "usl", scheme }));
  client = new LanguageClient("usl", "USL", { command: program(), args: ["lsp"] }, { documentSelector });
  await client.start();
}

const restart = () => (restarting = restarting.then(stop, stop).then(start));

/** The terminal runs the program itself, so no shell ever reads the file's name. */
async function edit(uri = vscode.window.activeTextEditor?.document.uri) {
  if (!uri) return;
  await (await vscode.workspace.openTextDocument(uri)).save();
  vscode.window.createTerminal({ name: "usl edit", shellPath: program(), shellArgs: ["edit", uri.fsPath] }).show(true);
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("usl.edit", edit),
    vscode.commands.registerCommand("usl.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("usl.path") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
