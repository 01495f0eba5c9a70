/** The part of the walk over references that goes through braces: in sentences, lines, choices and cards' words. */
import { reworded } from "../dialogue/reword";
import { printName } from "../logic/print-atoms";
import { ID_PATTERN, lookup } from "../model/ids";
import { maybe, type Names, TextRewriter, unlessGone } from "./rewrite-text";

export const PLACEHOLDER = /\{([^{}]*)\}/g;

export class WordRewriter extends TextRewriter {
  /** A role that is gone leaves its name behind, as a plain word. */
  protected sentence =
    (names: Names) =>
    (sentence: string): string =>
      sentence.replace(PLACEHOLDER, (whole, name: string) => {
        if (names.roles.has(name)) return unlessGone(() => `{${this.term(name, names)}}`) ?? name;
        this.hooks.meet?.(name, names, true);
        return whole;
      });

  /** A name by itself is a role's, an amount's, an object's or a value's, in that order. */
  private inserted(code: string, names: Names): string {
    const name = code.toLowerCase().replace(/^"(.*)"$/, "$1");
    if (!ID_PATTERN.test(name) || /^\d+$/.test(code)) return this.expression(names)(code);
    const owner = this.ownerOfAmount(name, names);
    if (owner) return this.ask(owner, name);
    const { areas, objects, facts } = this.project;
    const isSomebody = names.roles.has(name) || (lookup(objects, name) ?? lookup(areas, name)) !== undefined;
    // One that is nothing yet may come to be either, while the row stays the same.
    const isValue = !isSomebody && lookup(facts, name) !== undefined;
    const asValue = isSomebody ? name : this.to("facts")(name);
    if (isValue) this.hooks.meet?.(name, names, true);
    const next = isValue || asValue !== name ? asValue : this.term(name, names);
    return next === name ? code : isValue ? printName(next) : next;
  }

  /** A text that a player reads, with all that its braces can hold. What is gone leaves its name behind, as plain words. */
  readonly words =
    (names: Names) =>
    (text: string): string =>
      reworded(text, {
        value: (code) => unlessGone(() => this.inserted(code, names)),
        condition: (code) => maybe(code, this.text(names)),
        remains: (code) =>
          names.roles.has(code)
            ? code
            : ((lookup(this.project.objects, code) ?? lookup(this.project.areas, code))?.label ?? code),
      });

  private rephrased(text: string): string {
    return this.counted(text, this.hooks.rephrase?.(text) ?? text);
  }

  /** A sentence that the grammar expands first. */
  protected phrase =
    (names: Names) =>
    (text: string): string =>
      this.sentence(names)(this.rephrased(text));

  /** Likewise, an event's line. */
  protected usualLine =
    (names: Names) =>
    (text: string): string =>
      this.words(names)(this.rephrased(text));
}
