/** In format 1, braces round anything but a role were shown as they stood. Now they need a backslash for that. */
import { type Edit, fieldsOf, inList, inTable, itemsOf, type Json, withFields } from "./migrate";

const rolesOf = (action: unknown): unknown[] => itemsOf(fieldsOf(action).roles).map((role) => fieldsOf(role).id);

/** In a text that the grammar expands, a backslash was an escape already. */
function escaped(text: string, roles: unknown[], isGrammar: boolean): string {
  return text.replace(/(\\*)(?:\{([^{}\\]*)\}|([{|}]))/g, (_, own: string, name?: string, sign?: string) => {
    const isEscaped = isGrammar && own.length % 2 === 1;
    const slashes = isGrammar ? own.slice(Number(isEscaped)) : own + own;
    if (name === undefined) return `${slashes}${sign === "|" && !isEscaped ? "" : "\\"}${sign}`;
    return roles.includes(name) ? `${slashes}{${name}}` : `${slashes}\\{${name}\\}`;
  });
}

/** The symbols that events' lines may come to, and perhaps a few more. */
function symbolsSaid({ events, grammar }: Json): Set<string> {
  const rules = fieldsOf(grammar);
  const lines = Object.values(fieldsOf(events)).flatMap((event) => itemsOf(fieldsOf(event).lines));
  const texts = new Set(lines.map((line) => fieldsOf(line).text));
  const symbols = new Set<string>();
  for (const text of texts)
    for (const symbol of String(text)
      .split(/[#.[\]]/)
      .filter((word) => Object.hasOwn(rules, word))) {
      symbols.add(symbol);
      for (const rule of itemsOf(rules[symbol])) texts.add(rule);
    }
  return symbols;
}

/** The translation of a text that changes is changed alike, and is no staler than it was. */
export function withLiteralBraces(json: Json): Json {
  const changed = new Map<unknown, Edit>();
  function words(roles: unknown[], isGrammar = false): Edit {
    const edit: Edit = (text) => (typeof text === "string" ? escaped(text, roles, isGrammar) : text);
    return (text) => {
      if (edit(text) !== text) changed.set(text, edit);
      return edit(text);
    };
  }
  const lines = (text: Edit): Edit => inList((line) => withFields(line, { text }));
  function tree(text: Edit): Edit {
    const node: Edit = (own) =>
      withFields(own, fieldsOf(own).type === "say" ? { text } : { child: node, children: inList(node) });
    return node;
  }
  function action(row: unknown): unknown {
    const text = words(rolesOf(row));
    return withFields(row, { sentence: text, tree: tree(text), lines: lines(words(rolesOf(row), true)) });
  }
  const events = fieldsOf(json.events);
  function card(own: unknown): unknown {
    const text = words(rolesOf(events[String(fieldsOf(own).event)]));
    return withFields(own, { text, lines: lines(text) });
  }
  const exits = inList((exit) => withFields(exit, { choice: words([]) }));
  const beats = inList((beat) => withFields(beat, { cards: inList(card), exits }));
  const said = symbolsSaid(json);
  const rules = inList(words(Object.values(events).flatMap(rolesOf), true));
  const story = withFields(json, {
    events: inTable(action),
    affordances: inTable(action),
    arcs: inTable((arc) => withFields(arc, { beats })),
    grammar: inTable((own, symbol) => (said.has(symbol) ? rules(own) : own)),
  });
  function translation(own: unknown, id: string): unknown {
    const edit = /^(objects|areas|endings|story|play)\.|\.response\./.test(id)
      ? undefined
      : changed.get(fieldsOf(own).source);
    return edit ? withFields(own, { source: edit, text: edit }) : own;
  }
  return withFields(story, { languages: inTable((language) => withFields(language, { texts: inTable(translation) })) });
}
