// What floats over the page: the dialog that asks for a name, messages, and tooltips.
import { CircleAlert, CircleCheck } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Prose } from "../controls/buttons";
import { classes } from "../controls/classes";
import { type Prompt, set, useStore } from "../state/store";

export function NameDialog({ prompt }: { prompt: Prompt }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState(prompt.initial);
  const [error, setError] = useState("");
  const busy = useRef(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => set({ prompt: null });
  return (
    <dialog ref={dialog} aria-label={prompt.title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (busy.current) return;
          busy.current = true;
          prompt
            .accept(name.trim())
            .then(close, (refusal: Error) => ((busy.current = false), setError(refusal.message)));
        }}
      >
        <h2>{prompt.title}</h2>
        <p className="note">{prompt.hint}</p>
        <input
          className="field code"
          aria-label="Name"
          placeholder="name"
          value={name}
          spellCheck={false}
          onChange={(event) => (setName(event.target.value), setError(""))}
        />
        {error && (
          <p className="error" role="alert">
            <Prose text={error} />
          </p>
        )}
        <footer>
          <button type="button" className="button" onClick={close}>
            Cancel
          </button>
          <button className="button primary" disabled={!name.trim()}>
            {prompt.verb ?? "Create"}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Toast() {
  const toast = useStore((state) => state.toast);
  useEffect(() => {
    const timer = setTimeout(() => set({ toast: null }), toast?.failed ? 7000 : 2000);
    return () => clearTimeout(timer);
  }, [toast]);
  if (!toast) return null;
  return (
    <div className={classes("toast", { failed: toast.failed })} role={toast.failed ? "alert" : "status"}>
      {toast.failed ? <CircleAlert size={16} /> : <CircleCheck size={16} />}
      <span>
        <Prose text={toast.message} />
      </span>
    </div>
  );
}

const TIP_DELAY_MS = 350;

/** Shows the `data-tip` of whatever the pointer rests on. */
export function Tooltip() {
  const [tip, setTip] = useState<{ text: string; box: DOMRect } | null>(null);
  useEffect(() => {
    let timer = 0;
    const onPointer = (event: PointerEvent) => {
      clearTimeout(timer);
      setTip(null);
      const holder = event.target instanceof Element && event.buttons === 0 ? event.target.closest("[data-tip]") : null;
      const text = holder?.getAttribute("data-tip");
      if (holder && text)
        timer = setTimeout(
          () => holder.isConnected && setTip({ text, box: holder.getBoundingClientRect() }),
          TIP_DELAY_MS,
        );
    };
    const events = ["pointerover", "pointerdown"] as const;
    events.forEach((name) => addEventListener(name, onPointer, true));
    return () => events.forEach((name) => removeEventListener(name, onPointer, true));
  }, []);
  if (!tip) return null;
  const { left, right, top, bottom } = tip.box;
  const across = left < innerWidth - 340 ? { left } : { right: innerWidth - right };
  const down = bottom < innerHeight - 120 ? { top: bottom + 6 } : { bottom: innerHeight - top + 6 };
  return (
    <div className="tooltip" role="tooltip" style={{ ...across, ...down }}>
      <Prose text={tip.text} />
    </div>
  );
}
