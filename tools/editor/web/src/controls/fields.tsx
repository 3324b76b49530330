// Fields that show a value from the text, and hand in a new one when the designer is done with it.
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { classes } from "./classes";

interface TextProps {
  label: string;
  value: string;
  /** May answer false to say that the value was refused, which keeps it in the field to be mended. */
  onCommit: (value: string) => unknown;
  placeholder?: string;
  suggestions?: string[];
  prose?: boolean;
  multiline?: boolean;
  className?: string;
}

export function TextField({
  label,
  value,
  onCommit,
  placeholder,
  suggestions,
  prose,
  multiline,
  className,
}: TextProps) {
  const [draft, setDraft] = useState<{ over: string; text: string; refused?: boolean } | null>(null);
  const [focused, setFocused] = useState(false);
  const handedIn = useRef<unknown>(null);
  const list = useId();
  // A draft lapses when the value under it changes.
  const live = draft?.over === value ? draft : null;
  const commit = async () => {
    if (!live || handedIn.current === live || live.refused) return;
    handedIn.current = live;
    const refused = live.text !== value && (await onCommit(live.text)) === false;
    setDraft((now) => (now !== live ? now : refused ? { ...live, refused } : null));
  };
  const shared = {
    "aria-label": label,
    "aria-invalid": live?.refused,
    "data-typing": live ? "" : undefined,
    className: classes("field", className, { code: !prose }),
    value: live?.text ?? value,
    placeholder,
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => setDraft({ over: value, text: event.target.value }),
    onFocus: () => setFocused(true),
    onBlur: () => (setFocused(false), live?.refused ? setDraft(null) : commit()),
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
