// Runs the highlighting rules through the engine that VS Code uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("usl.tmLanguage.json", "utf8")),
});
const grammar = await registry.loadGrammar("source.usl");

/** The innermost scope of the token that is exactly `part`. */
function scope(line, part) {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  return tokens.find((token) => line.slice(token.startIndex, token.endIndex) === part)?.scopes.at(-1);
}

test("each kind of token has its scope", () => {
  for (const [line, part, expected] of [
    ["task größe(to: vec3)", "größe", "entity.name.function"],
    ["task walk(to: vec3)", "vec3", "support.type"],
    ["a -> wait(1.5e-3s)", "1.5e-3", "constant.numeric"],
    ["mood: name(String)", "name", "support.type"],
    ['when name == "calm"', "name", "variable.other"],
    ['when name == "calm"', "calm", "string.quoted.double"],
    ["a -> wait(250ms)", "ms", "keyword.other.unit"],
    ["a -> b", "->", "keyword.control.arrow"],
    ["step: falling", "step", "variable.parameter"],
    ["step: falling", "falling", "support.function"],
    ["iffy + r#if", "iffy", "variable.other"],
    ["iffy + r#if", "r#if", "variable.other"],
    ["/* a /* b */ task */ root", " task ", "comment.block"],
    ['use r#"a"b"# root', "root", "storage.type"],
    ["/// Why.", "/// Why.", "comment.line.documentation"],
  ]) {
    assert.equal(scope(line, part), `${expected}.usl`, line);
  }
});

test("every word that the parser reserves is coloured as one", () => {
  const list = readFileSync("../../dsl/src/token.rs", "utf8").match(/RESERVED[^;]*/)[0];
  for (const word of list.match(/(?<=")\w+(?=")/g)) {
    assert.match(scope(word, word), /^(storage|keyword|constant)\./, word);
  }
});
