/** Random graphs with all that a line, a choice and a card can have. */
import fc from "fast-check";
import { projectFor, randomGraph } from "./random-graphs";
import { fact } from "./worlds";

const seldom = (arbitrary, odds = 3) => fc.oneof({ weight: odds, arbitrary: fc.constant(undefined) }, arbitrary);
const condition = fc.constantFrom(
  "m0",
  "not m1",
  "f0",
  "gold > 0",
  "score >= 2",
  "visits(b1) < 2",
  "m0 and score < 3",
  "purse < 0",
);
const effect = fc.constantFrom(
  "m0",
  "not m0",
  "m1",
  "score += 1",
  "purse += 617",
  "purse -= 1",
  "mood = 'glad'",
  "mood = ''",
  "if m0 then not m0",
);
const effects = fc.array(effect, { maxLength: 1 });
const some = (arbitrary, most, least = 1) => fc.array(arbitrary, { minLength: least, maxLength: most, size: "max" });

const FORMS = (a, b, c) => [
  ...["", "&", "~", "!"].flatMap((order) => [`{${order}${a}|${b}}`, `{${order}${a} | ${b} | ${c}}`]),
  `{~${a}|${b}|${c}|last}`,
  `{&${a}|}`,
  `{purse, plural, =0 {none} one {# ${a}} few {# ${b}} many {# lots} other {# ${c}}}`,
  `{score * 7 + 1, plural, one {one} few {${a}} other {#}}`,
  `{visits(b1) + 9, selectordinal, one {#st} two {#nd} other {# ${a}}}`,
  `{ann, select, female {${a}} other {${b}}}`,
  `{bob, select, female {${a}} other {${b}}}`,
  `{mood, select, glad {${a}} other {${b}}}`,
];

const { text } = fc.letrec((tie) => ({
  plain: fc.constantFrom(
    "oh",
    "well, no",
    "“so”",
    "a-b",
    "yes & no",
    "{ann}",
    "{bob}",
    "{gold}",
    "{purse}",
    "{score - 1}",
    "it is {mood}",
    "\\{x\\|",
  ),
  form: fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(tie("inner"), tie("inner"), tie("inner"), fc.nat(15))
        .map(([a, b, c, i]) => FORMS(a, b, c)[i]),
    },
    fc
      .tuple(condition, tie("inner"), seldom(tie("inner"), 1))
      .map(([when, a, b]) => `{if ${when}: ${a}${b ? ` | ${b}` : ""}}`),
  ),
  inner: fc.oneof({ maxDepth: 1 }, { weight: 4, arbitrary: tie("plain") }, tie("form")),
  text: fc
    .tuple(some(fc.oneof(tie("plain"), tie("form")), 2), fc.constantFrom("", ".", "?"))
    .map(([parts, end]) => parts.join(" ") + end),
}));

const tags = seldom(fc.constantFrom(["loud"], ["close up", "a#b"]));
const flag = (odds) => seldom(fc.constant(true), odds);
const line = fc.record({
  text,
  who: seldom(fc.constantFrom("ann", "bob"), 1),
  when: seldom(condition),
  once: flag(4),
  or: flag(2),
  effects,
  tags,
});
const caption = fc.constantFrom(
  "{ann} waits",
  "it rains {if m0: hard}",
  "{&day|night} {visits(b1)}",
  "{~up|down!|{bob} has {gold}}",
);
const card = fc.record({ lines: seldom(some(line, 4), 1), text: seldom(caption), effects, fails: flag(5) });

export const randomConversation = fc.record({
  graph: randomGraph(false),
  cards: some(card, 10, 10),
  drafts: some(fc.tuple(some(line, 3, 0), effects), 10, 10),
  usual: some(seldom(some(line, 3), 1), 6, 6),
  labels: some(fc.tuple(text, tags), 7, 7),
  caller: fc.nat(5),
  writtenIn: fc.constantFrom(undefined, "French", "Russian", "Spanish", "Hindi", "Arabic (Morocco)"),
  hasDecimals: flag(3),
});

/** Each beat of the graph says something, and one of them first calls a part that returns. */
export function conversationFor({ graph, cards, drafts, usual, labels, caller, writtenIn, hasDecimals }) {
  const project = projectFor(graph);
  let count = 0;
  const withIds = (lines) => lines?.map((each) => ({ ...each, id: `l${++count}` }));
  const draftOf = (i) => ({ id: `d${++count}`, cast: {}, lines: withIds(drafts[i][0]), effects: drafts[i][1] });
  const [top, ...beats] = project.arcs.arc.beats;
  const own = beats.flatMap((beat, row) => {
    const written = { ...cards[row], lines: withIds(cards[row].lines) };
    const exits = beat.exits?.map((exit) => {
      const [words, own] = labels[++count % labels.length];
      return exit.choice ? { ...exit, choice: `${exit.choice} ${words}`, tags: own } : exit;
    });
    const played = {
      ...beat,
      exits,
      cards: beat.cards.length > 0 ? [{ ...beat.cards[0], ...written }] : [draftOf(row)],
    };
    if (row !== caller) return [played];
    return [
      { id: beat.id, cards: [], calls: "aside" },
      { ...played, id: "back" },
    ];
  });
  const aside = [
    { id: "stop", cards: [], ending: "other" },
    { id: "aside", cards: [draftOf(9)], returns: true },
  ];
  for (const [i, event] of Object.values(project.events).entries())
    event.lines = withIds(usual[i]?.filter((each) => !JSON.stringify(each).includes("visits")))?.map((each) => ({
      ...each,
      effects: undefined,
    }));
  const whole = {
    ...project,
    writtenIn,
    kinds: { person: { label: "Person", character: true } },
    objects: { ann: { label: "ann", kind: "person", gender: "female" }, bob: { label: "the boy", kind: "person" } },
    facts: {
      ...project.facts,
      purse: fact("purse", "", { counter: { initial: hasDecimals ? 0.25 : 0 } }),
      mood: fact("mood", "", { text: { initial: "<b>*calm*" } }),
    },
    endings: { ...project.endings, other: { label: "Other" } },
    arcs: { arc: { ...project.arcs.arc, beats: [top, ...own, ...aside] } },
  };
  return JSON.parse(JSON.stringify(whole));
}

const MOST_TOLD = 40;

/** Ink collapses spaces. */
export const entry = (words, marks = []) => words.replace(/ +/g, " ").trim() + marks.map((tag) => ` #${tag}`).join("");

const NAMES = { ann: "Ann", bob: "The boy" };

/** What a game tells until it asks something or stops. `isCut` says that it goes on talking, or has left the author's arc. */
export function toldUntilAsked(game, pending = []) {
  const told = [];
  // The cards of one beat are told in the order in which they began, once all have ended.
  const underWay = [];
  for (let happened = pending; told.length < MOST_TOLD; happened = game.step(0.5)) {
    for (const happening of happened) {
      if (happening.type === "repair" || happening.type === "stuck") return { told, isCut: true };
      if (happening.type === "action") {
        underWay.push({ action: happening });
        game.report(happening.id, true);
      }
      if (happening.type !== "event") continue;
      const open = underWay.filter(({ account }) => account === undefined);
      const own = open.find(({ action }) => action.text && happening.text.startsWith(action.text)) ?? open[0];
      own.account = happening.text;
      for (const { action, account } of open.length === 1 ? underWay.splice(0) : []) {
        if (action.text) told.push(entry(account, action.fails && ["fails"]));
        for (const { id, speaker, text: words, tags: marks } of action.lines)
          told.push(entry(speaker ? `${NAMES[speaker]}: ${words}` : words, [`id:${id}`, ...marks]));
      }
    }
    if (happened !== pending && (game.status().type !== "playing" || game.prompts().length > 0)) return { told };
  }
  return { told, isCut: true };
}
