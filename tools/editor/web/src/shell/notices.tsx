// What floats over the page: the dialog that asks for a name, messages, and tooltips.
import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Prose } from "../controls/buttons";
import { classes } from "../controls/classes";
import { reload, save } from "../state/files";
import { currentDoc, type Prompt, set, useStore } from "../state/store";

export function NameDialog({ prompt }: { prompt: Prompt }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [name, setName] = useState(prompt.initial);
  const [error, setError] = useState("");
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => set({ prompt: null });
  return (
    <dialog ref={dialog} aria-label={prompt.title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          prompt.accept(name.trim()).then(close, (refusal: Error) => setError(refusal.message));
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
            Create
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

/** What must be settled before work can be saved. */
export function Banners() {
  const [docs, offline] = [useStore((state) => state.docs), useStore((state) => state.offline)];
  const layoutFault = useStore((state) => currentDoc(state)?.layoutFault);
  return (
    <div>
      {offline && (
        <div className="banner" role="alert">
          <TriangleAlert size={15} />
          <span>
            <Prose text="The server has stopped, so nothing can be saved. Run `usl edit` again, and copy any unsaved text over from this page." />
          </span>
        </div>
      )}
      {Object.values(docs).map(({ path, conflict }) =>
        conflict === null ? null : (
          <div key={path} className="banner" role="alert">
            <TriangleAlert size={15} />
            <span>
              {path}{" "}
              {conflict ? "has changed on the disk, and differs from what you have here." : "is no longer on the disk."}
            </span>
            {conflict && (
              <button className="button" onClick={() => reload(path)}>
                Take the disk’s version
              </button>
            )}
            <button className="button" onClick={() => save(path, conflict)}>
              {conflict ? "Overwrite it with mine" : "Save it again"}
            </button>
          </div>
        ),
      )}
      {layoutFault && (
        <div className="banner" role="alert">
          <TriangleAlert size={15} />
          <span>
            <Prose text={`${layoutFault}. Until you mend or delete that file, the places of nodes are not saved.`} />
          </span>
        </div>
      )}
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
