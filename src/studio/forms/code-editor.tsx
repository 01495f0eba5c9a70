/** Conditions as text, one to a line, with completion and errors in place. */
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter } from "@codemirror/lint";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { isComposing } from "../ui/keys";
import { applyTyping } from "../view/typing";
import { optionsAfter, WORD } from "./condition-completion";
import { faultIn } from "./faults";
import type { Context } from "./fitting";
import { useField } from "./use-field";

const NUMBER = /^-?\d+$/;

function applyAndGoOn(): boolean {
  applyTyping();
  return false;
}

interface Props {
  context: Context;
  label: string;
  text: string;
  onChange: (text: string) => void;
  /** What goes under it, for the text as it is being typed. */
  notes: (text: string) => ReactNode;
}

/** Any text is valid here: a condition that cannot be read yet is kept, and is listed among the problems. */
export function CodeEditor({ context, label, text, onChange, notes }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const field = useField(text, onChange);

  const complete = useEffectEvent(({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const typed = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const word = WORD.exec(typed)?.[0] ?? "";
    if (NUMBER.test(word) || (word === "" && !explicit && !/[(,:]\s*$/.test(typed))) return null;
    return {
      from: pos - word.length,
      options: optionsAfter(context, typed.slice(0, typed.length - word.length)),
      // The list stays live while the word grows. Otherwise a quick Enter would find it stale, and break the line.
      validFor: (grown) => WORD.exec(grown)?.[0] === grown && !NUMBER.test(grown),
    };
  });
  const lint = useEffectEvent(({ state: { doc } }: EditorView): Diagnostic[] =>
    Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1)).flatMap((line) => {
      const fault = line.text.trim() === "" ? undefined : faultIn(context, line.text);
      return fault
        ? [{ severity: "error", message: fault.message, from: line.from + fault.from, to: line.from + fault.to }]
        : [];
    }),
  );
  const report = useEffectEvent((typed: string) => field.type(typed));

  useEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      extensions: [
        history(),
        closeBrackets(),
        autocompletion({ override: [(asked) => complete(asked)], icons: false }),
        linter((shown) => lint(shown), { delay: 300 }),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          { key: "Enter", run: applyAndGoOn },
          ...historyKeymap,
          ...defaultKeymap,
        ]),
        placeholder("One to a line. Ctrl+Space lists what fits."),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of((update) => update.docChanged && report(update.state.doc.toString())),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label]);

  useEffect(() => {
    const view = editor.current;
    if (view && view.state.doc.toString() !== field.text)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: field.text } });
  }, [field.text]);

  function onKey(press: KeyboardEvent): void {
    if (press.key !== "Escape" || isComposing(press.nativeEvent) || !editor.current) return;
    if (closeCompletion(editor.current)) press.stopPropagation();
    else if (field.isTyped) {
      press.stopPropagation();
      field.takeBack();
    }
  }
  return (
    <>
      <div {...field.props} className="code-editor" ref={host} onKeyDownCapture={onKey} />
      {notes(field.text)}
    </>
  );
}
