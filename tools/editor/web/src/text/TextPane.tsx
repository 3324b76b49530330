// The text beside the graph. Each follows the other's edits and selection.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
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
import { difference } from "../graph/placement";
import { isNode, type Model, type Span } from "../model";
import { typed } from "../state/editing";
import { currentModel, get, select, type State, useStore } from "../state/store";
import { language } from "./language";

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
  const shown = currentModel().parts.filter(
    (part) => isNode(part) || ["evaluator", "pair", "task", "factor", "curve", "let", "key"].includes(part.kind),
  );
  const around = shown.filter(({ span: [from, to], library }) => !library && from <= at && at <= to && from < to);
  const innermost = around.sort((a, b) => b.span[0] - a.span[0])[0];
  if (innermost) select(innermost.id);
}

function diagnosticsOf(model: Model) {
  return model.problems.flatMap(({ span, severity, message, hint }) =>
    span ? { from: span[0], to: span[1], severity, message: hint ? `${message}\n${hint}` : message } : [],
  );
}

/** Keeps a view in step with the store, and gives the function that stops it. */
function follow(view: EditorView, path: string): () => void {
  let shown: Partial<Pick<State, "selection" | "caret">> & { model?: Model; text?: string } = {};
  const sync = () => {
    const { docs, selection, caret } = get();
    const doc = docs[path];
    if (!doc) return;
    const { text, model } = doc;
    if (text !== shown.text) {
      const { from, to, end } = difference(view.state.doc.toString(), text);
      if (from < to || from < end) {
        const cursor = view.hasFocus && { selection: { anchor: end }, scrollIntoView: true };
        view.dispatch({
          changes: { from, to, insert: text.slice(from, end) },
          annotations: fromStore.of(true),
          ...cursor,
        });
      }
    }
    // The model's offsets hold only for its own text.
    if (model.text === text && (model !== shown.model || selection !== shown.selection)) {
      const part = selection.length === 1 ? model.get(selection[0]) : undefined;
      const span = part && part.span[1] > 0 ? part.span : null;
      const scroll =
        span && selection !== shown.selection && !view.hasFocus && selection.join() !== shown.selection?.join();
      const effects = [
        choose.of(span),
        ...(scroll ? [EditorView.scrollIntoView(view.state.doc.lineAt(span[0]).from, { y: "center" })] : []),
      ];
      view.dispatch({ effects }, model === shown.model ? {} : setDiagnostics(view.state, diagnosticsOf(model)));
    }
    if (caret && caret !== shown.caret && caret.to <= text.length) {
      view.dispatch({
        selection: { anchor: caret.from, head: caret.to },
        effects: EditorView.scrollIntoView(caret.from, { y: "center" }),
      });
    }
    shown = { text, model, selection, caret };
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
