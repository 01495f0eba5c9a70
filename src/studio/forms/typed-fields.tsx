/** The fields that are typed in. `onChange` is called when the typing is applied, by the rule in `use-field.ts`. */
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { isBlank } from "../../engine/model/ids";
import type { Caret } from "../view/caret";
import { faultInNumber, type NumberRange, readNumber } from "./typed-values";
import { type Field, useCaretRef, useField } from "./use-field";
import { useGesture } from "./use-gesture";

/** Enter and Escape leave a field of one line, unless it is in a dialog, which has to keep the focus. */
function endLine(field: Field, press: KeyboardEvent<HTMLElement>, onEnter?: () => void): void {
  const { key, currentTarget } = press;
  if (key !== "Enter" && key !== "Escape") return;
  if (key === "Escape") field.takeBack();
  else if (!field.apply()) return;
  if (key === "Enter" && onEnter) onEnter();
  else if (!currentTarget.closest('[role="dialog"]')) currentTarget.blur();
}

interface Shared {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  /** The name by which it is asked to take the caret. */
  caret?: Caret;
  /** For Enter, once the text has been applied. */
  onEnter?: () => void;
}

interface TextProps extends Shared, Omit<ComponentProps<"input">, "value" | "onChange" | "ref"> {
  /** A name is trimmed, and cannot be empty. */
  isName?: boolean;
  /** Why a text cannot be taken, if it cannot. */
  check?: (text: string) => string | undefined;
}

export function TextField({
  label,
  value = "",
  onChange,
  caret,
  onEnter,
  isName,
  check,
  onBlur,
  className = "grow",
  ...more
}: TextProps): ReactNode {
  const field = useField(
    value,
    (text) => onChange(isName || isBlank(text) ? text.trim() : text),
    (text) => (isName && isBlank(text) ? "It cannot be empty." : check?.(isName ? text.trim() : text)),
  );
  return (
    <input
      data-undoes
      {...more}
      {...field.props}
      ref={useCaretRef<HTMLInputElement>(caret)}
      className={`field ${className}`}
      aria-label={label}
      value={field.text}
      onChange={({ target }) => field.type(target.value)}
      onBlur={(event) => [field.props.onBlur(), onBlur?.(event)]}
      onKeyDownCapture={({ key }) => key === "Enter" && field.apply()}
      onKeyDown={(press) => endLine(field, press, onEnter)}
    />
  );
}

/** A text of one line that wraps, so that all of it is in sight. It is applied as a `TextField` is. */
export function WrappingField({
  label,
  value = "",
  onChange,
  caret,
  placeholder,
}: Omit<Shared, "onEnter"> & { placeholder?: string }): ReactNode {
  const field = useField(value, (text) => onChange(isBlank(text) ? "" : text));
  function onKeyDown(press: KeyboardEvent<HTMLTextAreaElement>): void {
    if (press.key === "Enter") press.preventDefault();
    endLine(field, press);
  }
  return (
    <textarea
      data-undoes
      {...field.props}
      ref={useCaretRef<HTMLTextAreaElement>(caret)}
      className="field growing grow"
      aria-label={label}
      placeholder={placeholder}
      dir="auto"
      rows={1}
      value={field.text}
      onChange={({ target }) => field.type(target.value.replaceAll("\n", " "))}
      onKeyDown={onKeyDown}
    />
  );
}

type AreaProps = Shared & Omit<ComponentProps<"textarea">, "value" | "onChange" | "ref">;

/**
 * For prose, which is the one thing that is kept as it is typed: half a sentence does no harm, and a long passage must
 * outlive a crash. A visit is one undo step. Enter breaks the line if there is no `onEnter`, and Shift+Enter always does.
 */
export function TextArea({
  label,
  value = "",
  onChange,
  caret,
  onEnter,
  onKeyDown,
  className = "",
  ...more
}: AreaProps): ReactNode {
  const gesture = useGesture();
  function onKey(press: KeyboardEvent<HTMLTextAreaElement>): void {
    if (press.key === "Enter" && !press.shiftKey && onEnter) {
      press.preventDefault();
      if (!press.repeat) onEnter();
    } else if (press.key === "Escape") press.currentTarget.blur();
    else onKeyDown?.(press);
  }
  return (
    <textarea
      {...more}
      data-field
      ref={useCaretRef<HTMLTextAreaElement>(caret)}
      className={`field growing ${className}`}
      aria-label={label}
      data-undoes
      dir="auto"
      rows={1}
      value={value}
      onChange={({ target }) => gesture.run(() => onChange(target.value))}
      onBlur={gesture.end}
      onKeyDown={onKey}
    />
  );
}

export interface NumberProps extends Partial<NumberRange> {
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
  /** What the arrow keys add. */
  step?: number;
  unit?: string;
  /** Why a number within the range cannot be taken, if it cannot. */
  check?: (value: number) => string | undefined;
}

/** With more than these, a field grows to show them all. */
const FEW_DIGITS = 5;

/** Its input is of text, since the browser's own number input hides what it cannot read, and spins with the wheel. */
export function NumberField({
  label,
  value,
  onChange,
  least = -1e6,
  most = 1e6,
  step = 1,
  isWhole,
  unit,
  check,
}: NumberProps): ReactNode {
  const gesture = useGesture();
  const faultIn = (text: string): string | undefined =>
    faultInNumber(text, { least, most, isWhole }) ?? check?.(readNumber(text));
  function change(next: number): void {
    if (next !== value) onChange(next);
  }
  const field = useField(`${value ?? ""}`, (text) => change(readNumber(text)), faultIn);
  function onKey(press: KeyboardEvent<HTMLElement>): void {
    const by = { ArrowUp: step, ArrowDown: -step }[press.key];
    if (by === undefined) return endLine(field, press);
    press.preventDefault();
    const from = Number.isNaN(readNumber(field.text)) ? (value ?? 0) : readNumber(field.text);
    const next = Math.min(most, Math.max(least, Number((from + by).toFixed(9))));
    if (faultIn(`${next}`)) return;
    field.takeBack();
    gesture.run(() => change(next));
  }
  return (
    <label
      className="field number"
      title={label}
      style={field.text.length > FEW_DIGITS ? { minWidth: `${field.text.length + 3}ch` } : undefined}
    >
      <input
        {...field.props}
        role="spinbutton"
        autoComplete="off"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemin={least}
        aria-valuemax={most}
        data-undoes
        value={field.text}
        onFocus={({ target }) => [target.select(), gesture.end()]}
        onChange={({ target }) => field.type(target.value)}
        onKeyDown={onKey}
      />
      {unit && <span className="muted">{unit}</span>}
    </label>
  );
}
