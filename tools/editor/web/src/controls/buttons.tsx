// Buttons, and the headed sections that they stand in.
import { ChevronDown, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";

export function keyNames(keys: string): string {
  return navigator.userAgent.includes("Mac") ? keys.replace("Ctrl+", "⌘") : keys;
}

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  onClick: () => unknown;
  keys?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** A double click counts as one. */
  once?: boolean;
}

export function IconButton({ label, icon: Icon, onClick, keys, disabled, pressed, once }: IconButtonProps) {
  const tip = keys ? `${label}  (${keyNames(keys)})` : label;
  return (
    <button
      className="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      data-tip={tip}
      data-once={once}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon size={15} />
    </button>
  );
}

interface SectionProps {
  title: string;
  actions?: ReactNode;
  foldable?: boolean;
  children?: ReactNode;
}

export function Section({ title, actions, foldable, children }: SectionProps) {
  const [folded, setFolded] = useState(false);
  return (
    <section className="section" aria-label={title}>
      <h3>
        {foldable ? (
          <button className="fold" aria-expanded={!folded} onClick={() => setFolded(!folded)}>
            {title} <ChevronDown size={12} />
          </button>
        ) : (
          <span>{title}</span>
        )}
        {actions}
      </h3>
      {!folded && children}
    </section>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon size={28} strokeWidth={1.4} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** A message in which `code` stands between backquotes, as in the compiler's. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));
}
