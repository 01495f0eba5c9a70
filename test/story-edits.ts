/** The writer's edits, to be made at random. Whatever one writes has a mark of its own, by which it can be found again. */
import { withConsequences } from "../src/engine/editing/consequences";
import { renameSymbol } from "../src/engine/editing/references";
import { changedArc } from "../src/engine/model/arc-copy";
import { addArc, cardsOf, removeArc } from "../src/engine/model/arcs";
import { addBranch, addFork, addLoop, setResponse } from "../src/engine/model/branch-edits";
import * as cards from "../src/engine/model/card-edits";
import { rulesOf, withRules } from "../src/engine/model/grammar-rules";
import { derivedId } from "../src/engine/model/new-ids";
import { RecordStore } from "../src/engine/model/records/store";
import { addRow, withRow } from "../src/engine/model/tables";
import { insertNode, moveNode, nodesOf, replaceNode } from "../src/engine/model/trees";
import { attempt } from "./world-edits";

/** Someone who edits. Their ids are as unlike anyone else's as random ones, but the same on every run. */
export function author(name) {
  let count = 0;
  return { newId: () => derivedId(`${name} ${++count}`), words: () => `⟨${name}${++count}⟩` };
}

export const marksIn = (value) => new Set(JSON.stringify(value).match(/⟨\w+⟩/g));

const onBoard =
  (edit) =>
  (project, one, { newId, words }) => {
    const id = one(Object.keys(project.arcs).sort());
    const [arc] = changedArc(project.arcs[id], (copy) =>
      edit({ arc: copy, events: project.events, newId }, one, words, project),
    );
    return withRow(project, "arcs", id, arc);
  };
const anyCard = ({ arc }, one) => one(cardsOf(arc));
const anyRow = ({ arc }, one) => one([...arc.beats.keys(), arc.beats.length]);
const anySpot = (board, one) => ({ row: anyRow(board, one), column: one([undefined, 0]) });
const anyFork = ({ arc }, one) => one(arc.beats.filter(({ exits }) => exits?.length > 1));

/** Adds to a list, takes from it, turns it round or adds to the words of one of its items. */
function listEdited(list, one, words, field, fresh) {
  const edits = [
    () => list.toSpliced(one([...list.keys(), list.length]), 0, { ...fresh, [field]: words() }),
    () => list.toSpliced(one([...list.keys()]), 1),
    () => list.toReversed(),
    (at = one([...list.keys()])) => list.with(at, { ...list[at], [field]: `${list[at][field] ?? ""} ${words()}` }),
  ];
  return one(edits)();
}

export const STORY_EDITS = {
  draft: onBoard((board, one, words) => cards.addCard(board, { text: words(), cast: {} }, anySpot(board, one))),
  write: onBoard((board, one, words) => {
    const card = anyCard(board, one);
    const field = one(["text", "note"]);
    cards.setOnCard(board, card.id, { [field]: `${card[field] ?? ""} ${words()}` });
  }),
  lines: onBoard((board, one, words) => {
    const { id, lines = [] } = anyCard(board, one);
    cards.setOnCard(board, id, { lines: listEdited(lines, one, words, "text", { id: board.newId() }) });
  }),
  cast: onBoard((board, one, _, { objects }) => {
    const { id, event } = anyCard(board, one);
    cards.castRole(board, id, one(board.events[event]?.roles ?? []).id, one(Object.keys(objects).sort()));
  }),
  moveCard: onBoard((board, one) => cards.moveCards(board, [anyCard(board, one).id], anySpot(board, one))),
  moveBeat: onBoard((board, one) => cards.moveBeat(board, one(board.arc.beats).id, anyRow(board, one))),
  removeCard: onBoard((board, one) => cards.removeCards(board, [anyCard(board, one).id])),
  removeBeat: onBoard((board, one) => cards.removeBeat(board, one(board.arc.beats).id)),
  duplicateCard: onBoard((board, one) => cards.duplicateCards(board, [anyCard(board, one).id])),
  branch: onBoard((board, one) =>
    one([
      () => addFork(board, anyRow(board, one), true),
      () => addLoop(board, anyRow(board, one)),
      () => addBranch(board, anyFork(board, one).id),
    ])(),
  ),
  ways: onBoard((board, one, words) => {
    const beat = anyFork(board, one);
    beat.exits = listEdited(beat.exits, one, words, "choice", { id: board.newId(), to: one(board.arc.beats).id });
  }),
  swapWays: onBoard((board, one) => {
    const [first, second] = anyFork(board, one).exits;
    [first.to, second.to] = [second.to, first.to];
  }),
  respond: onBoard((board, one, words) => setResponse(board, undefined, {}, { line: words() })),
  dropResponse: onBoard((board, one) => setResponse(board, one([...(board.arc.responses ?? []).keys()]), {})),
  arc(start, one, { newId, words }) {
    const project = structuredClone(start);
    if (one([true, true, false]))
      addArc(project, "Story", [{ id: newId(), cards: [{ id: newId(), cast: {}, text: words() }] }]);
    else removeArc(project, one(Object.keys(project.arcs).sort()));
    return project;
  },
  ending: (project, _, { words }) => addRow(project, "endings", "ending", { label: words() }).project,
  rules(project, one, { newId, words }) {
    const symbol = one(Object.keys(project.grammar ?? {}).sort());
    return withRules(project, [[symbol, listEdited(rulesOf(project, symbol), one, words, "text", { id: newId() })]]);
  },
  symbol: (project, one, { newId }) => renameSymbol(project, one(Object.keys(project.grammar ?? {}).sort()), newId()),
  say(project, one, { newId, words }) {
    const [id, event] = one(
      Object.entries(project.events)
        .filter(([, { tree }]) => JSON.stringify(tree ?? {}).includes('"say"'))
        .sort(),
    );
    const { name, node } = one(nodesOf(event.tree).filter((each) => each.node.type === "say"));
    const tree = one([
      () => insertNode(event.tree, name, { ...node, id: newId(), text: words() }),
      () => replaceNode(event.tree, name, []),
      () => replaceNode(event.tree, name, [{ ...node, text: `${node.text} ${words()}` }]),
      () => moveNode(event.tree, name, "0.0").tree,
    ])();
    return withRow(project, "events", id, { ...event, tree });
  },
};

/** Makes each of a series of edits as the studio does, and tells `onStep` of the project after each. */
export function edited(start, edits, series, writer, onStep = undefined) {
  const store = RecordStore.of(start);
  for (const [name, numbers] of series) {
    const before = store.project;
    const diff = store.commit(attempt(edits[name], before, numbers, writer));
    store.commit(withConsequences(before, store.project, diff));
    onStep?.(store.project, name);
  }
  return store.project;
}
