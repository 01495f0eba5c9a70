/** Fields that edit the document as they are used. One visit to a field is one undo step. */
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Gesture } from "../store/document";

/** A gesture that lasts until `end`, which a field calls when it is left. */
export function useGesture(): { run: (edits: () => unknown) => void; end: () => void } {
  const [gesture] = useState(() => new Gesture());
  return { run: (edits) => gesture.run(edits), end: () => (gesture.latest = undefined) };
}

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

interface TextProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: string;
  value: string | undefined;
  onChange?: (value: string) => void;
  /** When it is left, if it was typed in. Without `onChange`, nothing happens until then. */
  onFinish?: (value: string) => void;
}

export function TextField({
  label,
  value = "",
  onChange,
  onFinish,
  className = "grow",
  ...more
}: TextProps): ReactNode {
  const gesture = useGesture();
  const [typed, setTyped] = useState<string>();
  function finish(): void {
    if (typed !== undefined) gesture.run(() => onFinish?.(onChange ? value : typed));
    setTyped(undefined);
    gesture.end();
  }
  return (
    <input
      {...more}
      className={`field ${className}`}
      aria-label={label}
      data-undoes={onChange && ""}
      value={onChange ? value : (typed ?? value)}
      onChange={({ target }) => [setTyped(target.value), gesture.run(() => onChange?.(target.value))]}
      onBlur={finish}
      onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
    />
  );
}

interface AreaProps extends Omit<ComponentProps<"textarea">, "value" | "onChange"> {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  /** For Enter. With Shift, or without this, that breaks the line. */
  onEnter?: () => void;
}

/** It grows with its text. */
export function TextArea({
  label,
  value = "",
  onChange,
  onEnter,
  onKeyDown,
  className = "",
  ...more
}: AreaProps): ReactNode {
  const gesture = useGesture();
  return (
    <textarea
      {...more}
      className={`field growing ${className}`}
      aria-label={label}
      data-undoes
      dir="auto"
      rows={1}
      value={value}
      onChange={({ target }) => gesture.run(() => onChange(target.value))}
      onBlur={gesture.end}
      onKeyDown={(press) => {
        if (press.key !== "Enter" || press.shiftKey || press.nativeEvent.isComposing || !onEnter)
          return onKeyDown?.(press);
        press.preventDefault();
        onEnter();
      }}
    />
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
  least?: number;
  most?: number;
  /** What the arrow keys add. */
  step?: number;
  isWhole?: boolean;
  unit?: string;
}

/** What is out of range stays in the field, marked, and never reaches the document. */
export function NumberField({
  label,
  value,
  onChange,
  least = -1e6,
  most = 1e6,
  step = 1,
  isWhole = false,
  unit,
}: NumberProps): ReactNode {
  const gesture = useGesture();
  const [typed, setTyped] = useState<string>();
  const isValid = (text: string): boolean =>
    text.trim() !== "" && Number(text) >= least && Number(text) <= most && (!isWhole || Number.isInteger(Number(text)));
  function type(text: string): void {
    setTyped(text);
    if (isValid(text)) gesture.run(() => onChange(Number(text) + 0));
  }
  const isWrong = typed !== undefined && !isValid(typed);
  return (
    <label
      className="field number"
      data-wrong={isWrong}
      title={isWrong ? `A ${isWhole ? "whole " : ""}number from ${least} to ${most}` : label}
    >
      <input
        type="number"
        aria-label={label}
        aria-invalid={isWrong}
        step={step}
        value={typed ?? value ?? ""}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => type(target.value)}
        onBlur={() => [setTyped(undefined), gesture.end()]}
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
      />
      {unit && <span className="muted">{unit}</span>}
    </label>
  );
}

export function Slider({
  label,
  value,
  onChange,
  least,
  most,
  step,
}: Omit<NumberProps, "unit" | "isWhole">): ReactNode {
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
  children,
}: {
  label: string;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="button icon small" aria-label={label} title={label} onClick={onClick}>
      {children}
    </button>
  );
}
