/** The parts of a form. Those that are clicked or dragged edit the document at once, and a drag is one undo step. */
import { type ReactNode, useId } from "react";
import type { NumberProps } from "./typed-fields";
import { useGesture } from "./use-gesture";

export { NumberField, TextArea, TextField } from "./typed-fields";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="section" role="group" aria-labelledby={id}>
      <div className="row section-head">
        <h3 className="eyebrow grow" id={id}>
          {title}
        </h3>
        {aside}
      </div>
      {children}
    </div>
  );
}

/** A caption beside some controls, each of which has its own label. */
export function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="line-of-form">
      <span className="muted">{label}</span>
      <div className="row wrap grow">{children}</div>
    </div>
  );
}

export function Slider({
  label,
  value,
  onChange,
  least,
  most,
  step,
}: Omit<NumberProps, "unit" | "isWhole" | "check">): ReactNode {
  const gesture = useGesture();
  return (
    <input
      type="range"
      className="grow"
      aria-label={label}
      data-undoes
      min={least}
      max={most}
      step={step}
      value={value}
      onChange={({ target }) => gesture.run(() => onChange(Number(target.value)))}
      onPointerUp={gesture.end}
      onBlur={gesture.end}
    />
  );
}

export function ColorField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  const gesture = useGesture();
  return (
    <label className="row color-field">
      <input
        type="color"
        data-undoes
        value={value}
        onChange={({ target }) => gesture.run(() => onChange(target.value))}
        onBlur={gesture.end}
      />
      {label}
    </label>
  );
}

interface CheckProps {
  label: string;
  value: boolean | undefined;
  onChange: (value: boolean) => void;
  hint?: string;
  disabled?: boolean;
}

export function Check({ label, value = false, onChange, hint, disabled }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input
        type="checkbox"
        data-undoes
        checked={value}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        {label} {hint && <small className="muted">{hint}</small>}
      </span>
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
  className?: string;
}

export function Select<const T>({ label, value, options, onChange, className = "" }: SelectProps<T>): ReactNode {
  const chosen = options.findIndex(([each]) => each === value);
  return (
    <select
      className={`field ${className}`}
      aria-label={label}
      data-undoes
      value={chosen}
      onChange={({ target }) => onChange(options[Number(target.value)][0])}
    >
      {chosen < 0 && (
        <option value={-1} disabled>
          {String(value ?? "Choose…")}
        </option>
      )}
      {options.map(([, text], i) => (
        <option key={i} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A few buttons of which one is on. */
export function Segments<const T>({ label, value, options, onChange }: SelectProps<T>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button key={text} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function IconButton({
  label,
  onClick,
  repeats,
  children,
}: {
  label: string;
  onClick: () => void;
  /** Both clicks of a double click count. */
  repeats?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      className="button icon small"
      aria-label={label}
      title={label}
      data-repeats={repeats}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
