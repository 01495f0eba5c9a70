/** The beats of an arc, from their sketches. Each statement is given the records that it now stands for. */
import type { Id } from "../model/ids";
import type { Exit } from "../model/play";
import type { Beat, Card } from "../model/project";
import { steeringOf } from "../model/steering";
import { amended, type Claim, effectsIn, FORMER_WEIGHT, heirsOf, noteOn, withOwnIds } from "./amend";
import { idLike, labelKey } from "./names";
import { isUnwrittenEnd } from "./nesting";
import { cardFrom, type Reading } from "./read-cards";
import { type BeatSketch, type CardSketch, partsOfCard, type WaySketch } from "./sketch";
import type { Origin, Part, Statement } from "./statement";

/** The text before the edit. */
export interface Earlier {
  beats: Beat[];
  indents: Map<Id, number | undefined>;
}

export interface ReadBeats extends Earlier {
  /** The jumps and calls whose names stand for no beat. */
  lost: Part[];
}

/** A choice's translations go by its beat, and `visits` and the game may know a labelled beat by its id. */
const weightIn = (sketch: BeatSketch, part: Part): number =>
  part.statement.text !== undefined && part.origin?.exit ? 1000 : part === sketch.label ? 100 : 1;

function beatsBefore(sketches: BeatSketch[], { beats }: Earlier): Map<BeatSketch, Beat> {
  const heirs = heirsOf(sketches, (sketch) =>
    sketch.parts.flatMap((part): Claim<Beat>[] => [
      { record: part.origin?.beat, weight: weightIn(sketch, part) },
      { record: part.origin?.formerBeat, weight: FORMER_WEIGHT },
    ]),
  );
  // A beat that has no row is known by its place.
  const taken = new Set([...heirs.values()].map(({ id }) => id));
  for (const [i, sketch] of sketches.entries()) {
    if (sketch.parts.length > 0) continue;
    const isEnd = sketch.ways?.length === 0;
    const row = isEnd ? beats.length - 1 : beats.findIndex(({ id }) => id === heirs.get(sketches[i - 1])?.id) + 1;
    const old = beats.at(row);
    const fits =
      old && (isEnd ? isUnwrittenEnd(beats, row) : row > 0 && steeringOf(old) === "jump" && old.cards.length === 0);
    if (fits && !taken.has(old.id)) heirs.set(sketch, old);
  }
  return heirs;
}

const cardsBefore = (sketches: BeatSketch[]): Map<CardSketch, Card> =>
  heirsOf(
    sketches.flatMap(({ cards }) => cards),
    (card) =>
      partsOfCard(card).flatMap((part): Claim<Card>[] => [
        { record: part.origin?.card, weight: part === card.heading ? 1e6 : 1 },
        { record: part.origin?.formerCard, weight: FORMER_WEIGHT },
      ]),
  );

class BeatReader {
  readonly lost: Part[] = [];
  readonly origins = new Map<Part, Origin>();
  readonly ids: Map<BeatSketch, Id>;
  private readonly oldBeats: Map<BeatSketch, Beat>;
  private readonly oldCards: Map<CardSketch, Card>;
  /** By label, and by anchor. */
  private readonly named = new Map<string, Id>();
  private readonly written = new Set<Exit | undefined>();

  constructor(
    private readonly reading: Reading,
    sketches: BeatSketch[],
    private readonly earlier: Earlier,
  ) {
    this.oldBeats = beatsBefore(sketches, earlier);
    this.oldCards = cardsBefore(sketches);
    this.ids = new Map(sketches.map((sketch) => [sketch, this.oldBeats.get(sketch)?.id ?? reading.newId()]));
    for (const id of this.ids.values()) this.named.set(`anchor ^${id}`, id);
    for (const [{ label, ways = [] }, id] of [...this.ids].reverse()) {
      const { text, anchor } = label?.statement ?? {};
      if (text?.trim()) this.named.set(`label ${labelKey(text)}`, id);
      if (anchor) this.named.set(`anchor ${anchor}`, id);
      for (const { part } of ways) this.written.add(part?.origin?.exit);
    }
  }

  private target(to: BeatSketch | Part | undefined): Id {
    if (!to || "cards" in to) return (to && this.ids.get(to)) ?? "";
    const { text = "", anchor } = to.statement;
    const known = this.named.get(anchor ? `anchor ${anchor}` : `label ${labelKey(text)}`);
    const id = known ?? idLike(anchor ?? text, "nowhere");
    if (!this.named.has(`anchor ^${id}`)) this.lost.push(to);
    return id;
  }

  private way({ part, effects, to }: WaySketch, old: Beat | undefined): Exit {
    const { sort, text, when, once, after, tags, default: isDefault }: Statement = part?.statement ?? { sort: "jump" };
    const last = old?.exits?.at(-1);
    const implied = !part && last?.choice === undefined && !this.written.has(last) ? last : undefined;
    return amended(
      part?.origin?.exit ?? implied ?? { id: this.reading.newId(), to: "" },
      { when, once, default: isDefault, tags, effects: effectsIn([part, ...effects]), note: noteOn([part]) },
      { to: this.target(to), choice: sort === "jump" ? undefined : text, after },
    );
  }

  /** A beat may have fields that its steering overrides, and keeps them for as long as that stays of one sort. */
  private steered(beat: Beat, { end, ways }: BeatSketch, old: Beat | undefined): Beat {
    const { sort, text, anchor } = end?.statement ?? {};
    const ending =
      sort === "end" && anchor
        ? idLike(anchor, "ending")
        : sort === "end" && text
          ? this.reading.names.ending(text)
          : undefined;
    const exits =
      ways &&
      withOwnIds(
        ways.map((way) => this.way(way, old)),
        this.reading.newId,
      );
    const next = amended(
      beat,
      { picks: ways?.at(0)?.part?.statement.sort === "storylet", returns: sort === "return" },
      { ending, calls: sort === "call" ? this.target(end) : undefined, exits: sort === "end" && !ending ? [] : exits },
    );
    const isSame = !exits?.length && steeringOf(next) === steeringOf(beat);
    const field = sort === "call" ? "calls" : "ending";
    return isSame ? amended(beat, {}, { [field]: next[field] }) : next;
  }

  beat(sketch: BeatSketch): Beat {
    const { act, label, until, end, indent } = sketch;
    const old = this.oldBeats.get(sketch);
    const start: Beat = old ?? { id: this.target(sketch), cards: [] };
    const cards = sketch.cards.map((card) => cardFrom(this.reading, card, this.oldCards.get(card)));
    const guarded = cards.length > 0 ? sketch.cards[0].heading : until;
    const showsWhen = cards.length + start.cards.length > 0 || (until ?? start.until) !== undefined;
    const isMoved = !old || !this.earlier.indents.has(old.id) || this.earlier.indents.get(old.id) !== indent;
    const content = amended(
      start,
      { note: noteOn([act, label, until, end]), ...(showsWhen && { when: guarded?.statement.when }) },
      {
        cards,
        act: act?.statement.text,
        label: label?.statement.text,
        until: until?.statement.text,
        ...(isMoved && (!old || sketch.parts.length > 0) && { indent }),
      },
    );
    const beat = this.steered(content, sketch, old);
    this.noteOrigins(sketch, beat);
    return beat;
  }

  private noteOrigins(sketch: BeatSketch, beat: Beat): void {
    const note = (part: Part | undefined, records: Omit<Origin, "beat">): void => {
      if (!part) return;
      const { origin } = part;
      const formerBeat = origin?.beat.id === beat.id ? origin.formerBeat : origin?.beat;
      const formerCard = origin?.card?.id === records.card?.id ? origin?.formerCard : origin?.card;
      this.origins.set(part, { beat, formerBeat, formerCard, ...records });
    };
    for (const part of [sketch.act, sketch.label, sketch.until, sketch.end]) note(part, {});
    for (const [i, { heading, lines, effects }] of sketch.cards.entries()) {
      const card = beat.cards[i];
      for (const part of [heading, ...effects]) note(part, { card });
      for (const [k, part] of lines.entries()) note(part, { card, line: card.lines?.[k] });
    }
    for (const [i, { part }] of (sketch.ways ?? []).entries()) note(part, { exit: beat.exits?.[i] });
  }
}

export function beatsFrom(reading: Reading, sketches: BeatSketch[], parts: Part[], earlier: Earlier): ReadBeats {
  const reader = new BeatReader(reading, sketches, earlier);
  const beats = sketches.map((sketch) => reader.beat(sketch));
  for (const part of parts) part.origin = reader.origins.get(part);
  return { beats, lost: reader.lost, indents: new Map(sketches.map(({ indent }, i) => [beats[i].id, indent])) };
}
