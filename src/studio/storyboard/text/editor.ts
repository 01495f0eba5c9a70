/** The editor of an arc's text, with its remarks and the board's selection. */
import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Prec, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { INDENT } from "../../../engine/conversation/print";
import type { TextRemark } from "../../../engine/conversation/text-remark";
import type { Origin } from "../../../engine/conversation/statement";
import { isEqual } from "../../../engine/model/equal";
import { localeOf } from "../../../engine/writing/language";
import { currentProject } from "../../document/derived";
import { useChecks } from "../../jobs/checks";
import { useReview } from "../../jobs/reviews";
import { watchStory } from "../../jobs/story";
import { select, type Selection, useView } from "../../view/view";
import { useCaretRow } from "./caret-row";
import { completionsAt } from "./completion";
import { highlighting } from "./highlight";
import { newRow, realigning } from "./indenting";
import { currentVersion, FIELD, TextLink } from "./text-link";
import { remarksOn } from "./text-remarks";

const SELECTING_MS = 120;

const EXAMPLE = "Ann: You came back.\n* Ask about the key\n    Ann: It is gone.\n+ Leave -> END";

export interface Action {
  label: string;
  run: () => void;
}

/** Tab takes the first completion. Enter takes one only if it was chosen with the arrows, since most rows are new words. */
function complete(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** So that Tab goes on to the next control, and letters are commands again. A list of completions is closed first. */
function leave(view: EditorView): boolean {
  if (completionStatus(view.state) === "active") return false;
  view.contentDOM.blur();
  return true;
}

/** These come before those of the completions, and of an event's slots. */
const FIRST_KEYS = [
  { key: "Tab", run: complete },
  { key: "Escape", run: leave },
];

const KEYS = [
  { key: "Tab", run: indentMore, shift: indentLess },
  { key: "Enter", run: newRow, shift: newRow },
  ...defaultKeymap,
];

const selectionFor = ({ card, beat }: Origin): Selection =>
  card ? { type: "cards", ids: [card.id] } : { type: "beat", id: beat.id };

export class ArcEditor {
  readonly view: EditorView;
  private readonly link: TextLink;
  private readonly stops: (() => void)[];
  private timer?: number;
  /** The text that the remarks were last placed in, and the last request to show a line. */
  private remarked?: Text;
  private revealed?: object;

  constructor(parent: HTMLElement) {
    const version = currentVersion();
    const lang = currentProject().writtenIn && localeOf(currentProject()).tag;
    const attributes = {
      "aria-label": "The arc as text",
      spellcheck: "true",
      tabindex: "0",
      "data-field": FIELD,
      "data-undoes": "",
    };
    this.view = new EditorView({
      parent,
      doc: version.typed.text,
      extensions: [
        Prec.highest(keymap.of(FIRST_KEYS)),
        autocompletion({
          override: [completionsAt],
          icons: false,
          selectOnOpen: false,
          interactionDelay: 0,
          activateOnTypingDelay: 30,
        }),
        keymap.of(KEYS),
        indentUnit.of(INDENT),
        realigning,
        highlighting,
        highlightActiveLine(),
        lintGutter(),
        placeholder(EXAMPLE),
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true),
        EditorView.contentAttributes.of(lang ? { ...attributes, lang } : attributes),
        EditorView.updateListener.of((update) => this.onUpdate(update)),
        EditorView.domEventHandlers({ blur: () => queueMicrotask(() => this.link.flush()) }),
      ],
    });
    this.link = new TextLink(this.view, version, () => [this.link.settled && this.noteCaret(), this.soon()]);
    this.stops = [
      watchStory(() => this.link.follow()),
      useReview.subscribe(() => this.soon()),
      useChecks.subscribe(
        ({ deadEnds, unreached }, before) =>
          (deadEnds !== before.deadEnds || unreached !== before.unreached) && this.soon(),
      ),
      useView.subscribe(
        ({ selection, reveal }, before) =>
          (selection !== before.selection || reveal !== before.reveal) && this.showSelection(),
      ),
    ];
    this.showSelection();
    this.soon();
  }

  destroy(): void {
    this.link.flush();
    this.stops.forEach((stop) => stop());
    clearTimeout(this.timer);
    this.view.destroy();
    useCaretRow.setState({ row: 0, origin: undefined, remarks: [] });
  }

  private get row(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number - 1;
  }

  /** A comment belongs to what is below it, and a blank row to what is above. */
  private originAtCaret(): Origin | undefined {
    const { row } = this;
    const parts = this.link.latest.parts.filter(({ origin }) => origin);
    const isComment = this.view.state.doc
      .line(row + 1)
      .text.trimStart()
      .startsWith("//");
    const below = parts.find((part) => (isComment ? part.row >= row : part.row === row));
    return (below ?? parts.findLast((part) => part.row < row) ?? parts.at(0))?.origin;
  }

  private onUpdate(update: ViewUpdate): void {
    this.link.onUpdate(update);
    if (update.selectionSet && !update.docChanged) this.soon();
    if (update.selectionSet && this.link.settled) this.noteCaret();
  }

  private noteCaret(): void {
    useCaretRow.setState({ row: this.row, origin: this.originAtCaret() });
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.refresh(), SELECTING_MS);
  }

  private refresh(): void {
    const typed = this.link.settled;
    if (!typed) return;
    const origin = this.originAtCaret();
    const fresh = remarksOn(typed);
    const known = useCaretRow.getState().remarks;
    const remarks = isEqual(fresh, known) ? known : fresh;
    useCaretRow.setState({ row: this.row, origin, remarks });
    if (remarks !== known || this.remarked !== this.view.state.doc)
      this.view.dispatch(
        setDiagnostics(
          this.view.state,
          remarks.map((remark) => this.diagnostic(remark)),
        ),
      );
    this.remarked = this.view.state.doc;
    const selection = origin && selectionFor(origin);
    if (this.view.hasFocus && !isEqual(selection, useView.getState().selection)) select(selection);
  }

  private diagnostic(remark: TextRemark): Diagnostic {
    const { severity, row, from, to, message } = remark;
    const line = this.view.state.doc.line(row + 1);
    const actions = this.actionsFor(remark).map(({ label, run }) => ({ name: label, apply: run }));
    return { severity, message, from: line.from + from, to: line.from + to, actions };
  }

  actionsFor(remark: TextRemark): Action[] {
    const { row, fixes = [], doubted } = remark;
    const { view, link } = this;
    const retypings = fixes.map(({ label, from, to, insert }) => ({
      label,
      run(): void {
        link.flush();
        // The text may have changed since, and its columns with it.
        if (!remarksOn(link.latest).some((each) => isEqual(each, remark))) return;
        const start = view.state.doc.line(row + 1).from;
        view.dispatch({ changes: { from: start + from, to: start + to, insert } });
        view.focus();
        link.flush();
      },
    }));
    return doubted ? [...retypings, { label: "Keep it", run: () => [link.confirm(doubted), view.focus()] }] : retypings;
  }

  goTo(row: number, column?: number): void {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(doc.lines, row + 1));
    const anchor = Math.min(line.to, line.from + (column ?? line.length));
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 }),
    });
  }

  /** Takes the caret to what has been selected elsewhere. */
  private showSelection(): void {
    const { selection, reveal } = useView.getState();
    const id = selection.type === "cards" ? selection.ids[0] : selection.type === "beat" ? selection.id : undefined;
    const isIt = (origin: Origin | undefined): boolean =>
      id !== undefined && (origin?.card?.id === id || origin?.beat.id === id);
    const line = reveal?.id === id ? reveal?.line : undefined;
    const here = this.originAtCaret();
    if (isIt(here) && (line === undefined || reveal === this.revealed)) return;
    this.revealed = reveal;
    const part = this.link.settled?.parts.find(
      ({ origin }) => isIt(origin) && (line === undefined || origin?.line?.id === line),
    );
    if (part) this.goTo(part.row);
  }
}
