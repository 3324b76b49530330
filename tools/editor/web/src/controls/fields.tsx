// Fields that show a value from the text, and hand in a new one when the designer is done with it.
import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { complain, get, set } from "../state/store";
import { classes } from "./classes";

interface TextProps {
  label: string;
  value: string;
  /** May throw the reason for refusing the value, or answer false. That keeps it in the field to be mended. */
  onCommit: (value: string) => unknown;
  /** The id of the part that it edits. What is typed then counts as unsaved work. */
  owner?: string;
  placeholder?: string;
  suggestions?: string[];
  prose?: boolean;
  multiline?: boolean;
  className?: string;
}

interface Draft {
  /** The value that it was typed over. */
  over: string;
  text: string;
}

/** Of a value whose owner has shown the reason itself. */
class Refusal extends Error {}

/** Lists a field among those with unsaved text, for as long as `part` is given. */
function useTyping(part: string | undefined, handIn: () => Promise<void>) {
  const latest = useRef(handIn);
  useLayoutEffect(() => void (latest.current = handIn));
  useLayoutEffect(() => {
    if (part === undefined) return;
    const field = { path: get().path, part, handIn: () => latest.current() };
    set({ typing: [...get().typing, field] });
    return () => set({ typing: get().typing.filter((other) => other !== field) });
  }, [part]);
}

export function TextField({
  label,
  value,
  onCommit,
  owner,
  placeholder,
  suggestions,
  prose,
  multiline,
  className,
}: TextProps) {
  const [draft, setDraft] = useState<Draft | null>(null);
  const [refused, setRefused] = useState<Draft | null>(null);
  const [focused, setFocused] = useState(false);
  const pending = useRef<{ draft: Draft; done: Promise<void> } | null>(null);
  const list = useId();
  // A draft lapses when the value under it changes. A change from the disk waits for it.
  const live = draft?.over === value ? draft : null;
  const submit = async (typed: Draft) => {
    try {
      if (typed.text !== value && (await onCommit(typed.text)) === false) throw new Refusal(`${label} was refused.`);
      setDraft((now) => (now === typed ? null : now));
    } catch (error) {
      pending.current = null;
      setRefused(typed);
      throw error;
    }
  };
  const handIn = async () => {
    if (live && pending.current?.draft !== live) pending.current = { draft: live, done: submit(live) };
    if (live) await pending.current?.done;
  };
  const commit = () => handIn().catch((error) => error instanceof Refusal || complain(error));
  useTyping(live && live.text !== value ? owner : undefined, () =>
    handIn().catch((error: Error) => Promise.reject(new Error(`${label}: ${error.message}`))),
  );
  const shared = {
    "aria-label": label,
    "aria-invalid": live !== null && live === refused,
    "data-typing": live ? "" : undefined,
    className: classes("field", className, { code: !prose }),
    value: live?.text ?? value,
    placeholder,
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => setDraft({ over: value, text: event.target.value }),
    onFocus: () => setFocused(true),
    onBlur: () => (setFocused(false), live === refused || commit()),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === "Escape") setDraft(null);
      if (event.key !== "Enter" || (multiline && event.shiftKey)) return;
      event.preventDefault();
      void commit();
    },
  };
  if (multiline) return <textarea rows={1} {...shared} />;
  return (
    <>
      <input {...shared} list={suggestions && list} autoComplete="off" />
      {focused && suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** A value, or a value and what to call it. */
  options: (string | [value: string, label: string])[];
  onChange: (value: string) => unknown;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  return (
    <select className="field" aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {pairs.map(([known, name]) => (
        <option key={known} value={known}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Toggle({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => unknown;
}) {
  return (
    <button className="toggle" role="switch" aria-label={label} aria-checked={value} onClick={() => onChange(!value)} />
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: [number, number];
  step: number;
  /** `gesture` is the same throughout one drag. */
  onChange: (value: number, gesture: unknown) => void;
}

export function Slider({ label, value, range, step, onChange }: SliderProps) {
  // While it is held, the knob follows the pointer and not the server, and its range stays put.
  const [held, setHeld] = useState<{ value: number; range: [number, number] } | null>(null);
  const gesture = useRef({});
  const [low, high] = held?.range ?? range;
  const shown = held?.value ?? value;
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      min={low}
      max={high}
      step={step}
      value={shown}
      style={{ "--filled": `${Math.min(1, Math.max(0, (shown - low) / (high - low))) * 100}%` } as object}
      onPointerDown={() => ((gesture.current = {}), setHeld({ value, range }))}
      onLostPointerCapture={() => setHeld(null)}
      onPointerUp={() => setHeld(null)}
      onChange={({ target }) => {
        if (held) setHeld({ ...held, value: target.valueAsNumber });
        onChange(target.valueAsNumber, gesture.current);
      }}
    />
  );
}

export function Labelled({ label, tip, children }: { label: string; tip?: string; children: ReactNode }) {
  return (
    <div className="labelled">
      <span data-tip={tip}>{label}</span>
      <div>{children}</div>
    </div>
  );
}
