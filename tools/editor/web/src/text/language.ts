// Colours and completions for the text. Its meaning, and its errors, come from the compiler.
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { isStep } from "../model";
import { currentModel, get } from "../state/store";

const WORD = /[\p{XID_Start}_]\p{XID_Continue}*/u;
/** These are not reserved, but known by their place. */
const BLOCK_WORDS = /^(loop|repeat|attempt|within|all|race)$/;
const OPENERS = /^(event|extend|override|remove)$/;
const DECLARING = /^(graph|let|enum|targets|factor|curve|task|sequence|choice|evaluator|event)$/;

const usl = StreamLanguage.define({
  startState: () => ({ comments: 0, previous: "" }),
  languageData: { commentTokens: { line: "//" } },
  token(stream, state) {
    if (state.comments > 0 || stream.match("/*", false)) {
      if (stream.match("/*")) state.comments++;
      else if (stream.match("*/")) state.comments--;
      else if (!stream.match(/^[^*/]+/)) stream.next();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/\/.*/)) return "docComment";
    if (stream.match(/^\/\/.*/)) return "comment";
    const { previous } = state;
    state.previous = "";
    if (stream.match(/^"([^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^\d[\d_]*(\.\d[\d_]*)?([eE][+-]?\d+)?\w*/)) return "number";
    if (stream.match("->")) return ((state.previous = "->"), "controlOperator");
    if (!stream.match(WORD)) return (stream.next(), "punctuation");
    const word = stream.current();
    state.previous = /^(try|atomic|do)$/.test(word) ? "->" : word;
    if (/^(true|false|none)$/.test(word)) return "number";
    if (get().folder?.reserved.includes(word)) return "keyword";
    if (BLOCK_WORDS.test(word) && stream.match(/^\s*(\([^{}]*\))?\s*\{/, false) && !DECLARING.test(previous))
      return "keyword";
    if (OPENERS.test(word) && stream.match(/^\s+[\p{XID_Start}_]/u, false) && stream.column() === stream.indentation())
      return "keyword";
    if (DECLARING.test(previous)) return "variableName.definition";
    if (previous === "->") return "labelName";
    if (stream.peek() === "(") return "variableName.function";
    return stream.peek() === ":" ? "propertyName" : null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "#b3a7ff" },
  { tag: tags.comment, color: "#6d7589" },
  { tag: tags.docComment, color: "#7fa08f" },
  { tag: tags.string, color: "#a5d6a0" },
  { tag: tags.number, color: "#f2b872" },
  { tag: tags.controlOperator, color: "#b3a7ff" },
  { tag: tags.punctuation, color: "#7f889d" },
  { tag: tags.definition(tags.variableName), color: "#f2f4fa", fontWeight: "600" },
  { tag: tags.labelName, color: "#72b8ff" },
  { tag: tags.function(tags.variableName), color: "#f28fb8" },
  { tag: tags.propertyName, color: "#8fd3dc" },
]);

function complete(context: CompletionContext) {
  const word = context.matchBefore(/[A-Za-z_]\w*/);
  if (!word || context.matchBefore(/\/\/.*/)) return null;
  const { families = [], reserved = [] } = get().folder ?? {};
  const declared = currentModel().parts.filter(
    (part) => part.name && !isStep(part) && !["test", "use", "broken", "box", "arm"].includes(part.kind),
  );
  const options = [
    ...declared.map((part) => ({ label: part.name, detail: part.slots?.type ?? part.kind, info: part.doc })),
    ...families.map(({ name, formula }) => ({ label: name, detail: "curve", info: formula })),
    ...reserved.map((label) => ({ label, boost: -1 })),
  ];
  return { from: word.from, options: options.filter(({ label }) => label !== word.text) };
}

const theme = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12px", color: "#c9cfdd" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
    ".cm-content": { padding: "10px 0" },
    ".cm-line": { paddingLeft: "calc(6px + 8ch)", textIndent: "-8ch" },
    ".cm-gutters": { background: "var(--sunken)", border: "none", color: "#4d5468" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 10px 0 12px" },
    ".cm-line.chosen": { background: "#8b7fff14", boxShadow: "inset 2px 0 var(--accent)" },
    ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line-strong)", borderRadius: "6px" },
    ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent-wash)" },
    ".cm-panels": { background: "var(--panel)" },
  },
  { dark: true },
);

export const language = [
  usl,
  syntaxHighlighting(colours),
  autocompletion({ override: [complete], icons: false }),
  theme,
];
