/** Reading arcs, and the edits that concern a whole arc. Edits change their argument, which is a draft or a copy. */
import { freeId, type Id, idFromLabel, idSource, lookup, rows, type Table } from "./ids";
import type { Exit } from "./play";
import type { Arc, Beat, Card, Project } from "./project";

export function arcsInOrder(project: Pick<Project, "arcs">): [Id, Arc][] {
  return rows(project.arcs).sort(([, a], [, b]) => a.order - b.order);
}

/** The arcs that are about this world, which a quest template is not. */
export const storiesOf = (project: Pick<Project, "arcs">): [Id, Arc][] =>
  arcsInOrder(project).filter(([, { template }]) => !template);

export const cardsOf = (arc: Arc): Card[] => arc.beats.flatMap((beat) => beat.cards);

export const idsOn = (arc: Arc): Id[] => [...arc.beats, ...cardsOf(arc)].map(({ id }) => id);

export function findCard(arc: Arc, id: Id): { card: Card; row: number } | undefined {
  for (const [row, beat] of arc.beats.entries()) {
    const card = beat.cards.find((other) => other.id === id);
    if (card) return { card, row };
  }
  return undefined;
}

/** Who fills each role, whether the author or the planner chose them. */
export const fullCast = (card: Card): Table<Id> => ({ ...card.chosen, ...card.cast });

/** Counts up. These serve while the planner works, and `withLastingIds` replaces them in whatever is kept. */
export function freshIds(arc: Arc, prefix: "beat" | "card"): () => Id {
  return idSource(prefix, idsOn(arc));
}

/** It steers the story: it begins a branch, leads elsewhere, or ends it. */
export const isJunction = ({ label, exits, ending, calls, returns }: Beat): boolean =>
  (label ?? exits ?? ending ?? calls) !== undefined || returns === true;

/** With its ways and its call leading to what `target` makes of theirs. Without a target, one goes. */
export function redirected(beat: Beat, target: (id: Id) => Id | undefined): Beat {
  const { calls, ...rest } = beat;
  const isMoved = (id: Id | undefined): boolean => id !== undefined && target(id) !== id;
  if (!isMoved(calls) && !beat.exits?.some(({ to }) => isMoved(to))) return beat;
  const called = calls && target(calls);
  const exits = beat.exits?.flatMap((exit): Exit[] => {
    const to = target(exit.to);
    return to === undefined ? [] : [{ ...exit, to }];
  });
  return { ...rest, ...(called && { calls: called }), ...(exits && { exits }) };
}

export const isEmptyBeat = (beat: Beat): boolean =>
  beat.cards.length === 0 && beat.until === undefined && !isJunction(beat);

/** The planner put it there, and the author has added nothing to it. */
export const isPlanners = (beat: Beat): boolean =>
  beat.cards.length > 0 && beat.cards.every(({ origin }) => origin) && beat.until === undefined && !isJunction(beat);

/** It has a beat that leads elsewhere than to the next, or that may be skipped. */
export const branches = ({ beats }: Arc): boolean =>
  beats.some(({ exits, calls, when }) => (exits ?? calls ?? when) !== undefined);

/** The row after the story's last beat. In an arc that does not branch, that is before its ending. */
export function endRow(arc: Arc): number {
  const last = arc.beats.at(-1);
  const isEnding = last?.ending !== undefined && last.cards.length === 0 && last.until === undefined;
  return arc.beats.length - Number(isEnding && !branches(arc));
}

/** Takes out the beats that have nothing in them. A way that led to one leads to the next, and an act begins there. */
export function withoutEmptyBeats(beats: Beat[]): Beat[] {
  const heirs = new Map<Id, Id | undefined>();
  let next: Id | undefined;
  for (const beat of beats.toReversed())
    if (isEmptyBeat(beat)) heirs.set(beat.id, next);
    else next = beat.id;
  const acts = new Map(
    beats.flatMap(({ id, act }) => (act !== undefined && heirs.has(id) ? [[heirs.get(id), act] as const] : [])),
  );
  return beats
    .filter(({ id }) => !heirs.has(id))
    .map((beat) => (acts.has(beat.id) && beat.act === undefined ? { ...beat, act: acts.get(beat.id) } : beat))
    .map((beat) => redirected(beat, (id) => (heirs.has(id) ? heirs.get(id) : id)));
}

export interface Act {
  /** The beat that begins it. */
  id: Id;
  label: string;
  /** Its first row, and the one after its last. */
  from: number;
  to: number;
}

export function actsOf({ beats }: Arc): Act[] {
  const firsts = beats.flatMap(({ id, act }, from) => (act === undefined ? [] : { id, label: act, from }));
  return firsts.map((act, i) => ({ ...act, to: firsts.at(i + 1)?.from ?? beats.length }));
}

/** The arcs that begin by themselves in play, each with its trigger. */
export function triggeredArcs(project: Pick<Project, "arcs">): [Id, Arc][] {
  const arcs = storiesOf(project);
  const triggered = arcs.filter(([, { trigger }]) => trigger !== undefined);
  return triggered.length > 0 ? triggered : arcs.slice(0, 1);
}

/** Those, and the arcs that repair them. */
export function playedArcs(project: Pick<Project, "arcs">): [Id, Arc][] {
  const used = new Set(triggeredArcs(project).map(([id]) => id));
  for (const id of used)
    for (const { repair = "" } of project.arcs[id].responses ?? []) if (lookup(project.arcs, repair)) used.add(repair);
  return arcsInOrder(project).filter(([id]) => used.has(id));
}

export function hasPlannerWork(arc: Arc): boolean {
  return cardsOf(arc).some((card) => card.origin ?? card.chosen ?? card.moves);
}

/** The arc as the author wrote it, without the planner's cards, participants and moves. */
export function authoredPart(arc: Arc): Arc {
  const own = ({ chosen, moves, ...card }: Card): Card => card;
  const beats = arc.beats.map((beat) => ({ ...beat, cards: beat.cards.filter((card) => !card.origin).map(own) }));
  return { ...arc, beats: withoutEmptyBeats(beats) };
}

export function addArc(project: Project, label: string, beats: Beat[] = []): Id {
  const id = freeId(idFromLabel(label, "arc"), (taken) => Object.hasOwn(project.arcs, taken));
  const order = Math.max(0, ...Object.values(project.arcs).map((arc) => arc.order)) + 1;
  project.arcs[id] = { label, order, beats };
  return id;
}

/** Takes the arc's own rules with it, so that a later arc of the same id does not inherit them. */
export function removeArc(project: Project, id: Id): void {
  delete project.arcs[id];
  for (const [ruleId, rule] of rows(project.rules)) if (rule.arc === id) delete project.rules[ruleId];
  for (const arc of Object.values(project.arcs))
    if (arc.responses?.some(({ repair }) => repair === id))
      arc.responses = arc.responses.filter(({ repair }) => repair !== id);
}

/** A draft that is only lines or effects needs no words for what happens. */
export const isUncaptioned = ({ event, text = "", lines = [], effects = [] }: Card): boolean =>
  event === undefined && text.trim() === "" && lines.length + effects.length > 0;

export const hasFailingCard = ({ arcs }: Pick<Project, "arcs">): boolean =>
  Object.values(arcs).some((arc) => cardsOf(arc).some(({ fails }) => fails));
