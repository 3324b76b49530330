// The text beside the graph. Each follows the other's edits and selection.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField, type TransactionSpec } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { useEffect, useRef } from "react";
import { isNode, type Model, type Span } from "../model";
import { typed } from "../state/editing";
import { currentModel, get, select, type State, useStore } from "../state/store";
import { difference } from "./difference";
import { language } from "./language";
import { hunksOf } from "./merge";

const fromStore = Annotation.define<true>();
const choose = StateEffect.define<Span | null>();
const chosenLine = Decoration.line({ class: "chosen" });

const chosenLines = StateField.define({
  create: () => Decoration.none,
  provide: (field) => EditorView.decorations.from(field),
  update(lines, { changes, effects, state }) {
    const effect = effects.find((one) => one.is(choose));
    if (!effect) return lines.map(changes);
    const [first = 1, last = 0] = (effect.value as Span | null)?.map((at) => state.doc.lineAt(at).number) ?? [];
    return Decoration.set(
      Array.from({ length: last - first + 1 }, (_, index) => chosenLine.range(state.doc.line(first + index).from)),
    );
  },
});

function onUpdate(update: ViewUpdate) {
  if (update.docChanged && !update.transactions.some((transaction) => transaction.annotation(fromStore))) {
    typed(update.state.doc.toString());
  }
  if (!update.transactions.some((transaction) => transaction.isUserEvent("select.pointer"))) return;
  const at = update.state.selection.main.head;
  const model = currentModel();
  const shown = model.parts.filter(
    (part) => isNode(part) || ["evaluator", "pair", "task", "factor", "curve", "let", "key"].includes(part.kind),
  );
  const around = shown.filter((part) => {
    const [from, to] = model.spanOf(part);
    return from <= at && at <= to && from < to;
  });
  const innermost = around.sort((a, b) => model.spanOf(b)[0] - model.spanOf(a)[0])[0];
  if (innermost) select(innermost.id);
}

function diagnosticsOf(model: Model) {
  return model.problems.flatMap(({ span, severity, message, hint }) =>
    span
      ? {
          from: span[0],
          to: span[1],
          severity: severity === "advice" ? ("info" as const) : severity,
          message: hint ? `${message}\n${hint}` : message,
        }
      : [],
  );
}

/** Keeps a view in step with the store, and gives the function that stops it. */
function follow(view: EditorView, path: string): () => void {
  let shown: Partial<Pick<State, "selection" | "caret">> & { model?: Model; text?: string; saved?: unknown } = {};
  const sync = () => {
    const { docs, selection, caret } = get();
    const doc = docs[path];
    if (!doc) return;
    const { text, model, saved } = doc;
    // One update of the view for all, since each costs milliseconds. The places in each are those after the one before.
    const specs: TransactionSpec[] = [];
    if (text !== shown.text && saved !== shown.saved) {
      // It came from the disk. Only the lines that differ are replaced, so the caret stays where it is.
      specs.push({ changes: hunksOf(view.state.doc.toString(), text) });
    } else if (text !== shown.text) {
      const { from, to, end } = difference(view.state.doc.toString(), text);
      const cursor = view.hasFocus && { selection: { anchor: end }, scrollIntoView: true };
      if (from < to || from < end) specs.push({ changes: { from, to, insert: text.slice(from, end) }, ...cursor });
    }
    // The model's offsets hold only for its own text.
    if (model.text === text && (model !== shown.model || selection !== shown.selection)) {
      const part = selection.length === 1 ? model.get(selection[0]) : undefined;
      const span = part && model.spanOf(part)[1] > 0 ? model.spanOf(part) : null;
      specs.push({ effects: choose.of(span) });
      if (span && !view.hasFocus && selection.join() !== shown.selection?.join()) {
        const lineStart = text.slice(0, span[0]).lastIndexOf("\n") + 1;
        specs.push({ effects: EditorView.scrollIntoView(lineStart, { y: "center" }) });
      }
      if (model !== shown.model && model.problems.length + diagnosticCount(view.state) > 0)
        specs.push(setDiagnostics(view.state, diagnosticsOf(model)));
    }
    if (caret && caret !== shown.caret && caret.to <= text.length) {
      specs.push({
        selection: { anchor: caret.from, head: caret.to },
        effects: EditorView.scrollIntoView(caret.from, { y: "center" }),
      });
    }
    if (specs.length > 0)
      view.dispatch({ annotations: fromStore.of(true) }, ...specs.map((spec) => ({ ...spec, sequential: true })));
    shown = { text, model, saved, selection, caret };
  };
  sync();
  // Later, since a view cannot be updated from inside its own update.
  return useStore.subscribe(() => queueMicrotask(sync));
}

export function TextPane({ path }: { path: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const extensions = [
      // Only "\n" ends a line, so a stray carriage return stays in the text as it is.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
      EditorView.contentAttributes.of({ "aria-label": "Text" }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(onUpdate),
      [
        lineNumbers(),
        drawSelection(),
        highlightSpecialChars(),
        bracketMatching(),
        search({ top: true }),
        indentUnit.of("    "),
      ],
      keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
      chosenLines,
      language,
    ];
    const view = new EditorView({ parent: parent.current ?? undefined, doc: get().docs[path]?.text, extensions });
    const stop = follow(view, path);
    return () => (stop(), view.destroy());
  }, [path]);
  return <div ref={parent} className="text-pane" />;
}
