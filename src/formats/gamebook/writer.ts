/**
 * Writes a story's arcs as passages. Where more than one arc can begin, a passage called the director does what ours does:
 * it begins those whose triggers hold, and goes on with the highest from where that had got to.
 */
import { captionOf, labelOf } from "../../engine/dialogue/said";
import { type Playbook, priorityOf, responseTo } from "../../engine/interaction/playbook";
import { capitalise } from "../../engine/logic/describe";
import { holds } from "../../engine/logic/evaluate";
import { conjuncts, type Effect } from "../../engine/logic/formula";
import { announcing } from "../../engine/logic/history";
import { isPlayersDeed } from "../../engine/logic/player";
import { tallyChange } from "../../engine/logic/picking";
import { eventsIn } from "../../engine/logic/script";
import { withoutEscorts } from "../../engine/interaction/players-deeds";
import { stockWord } from "../../engine/model/stock-words";
import type { Flow, Stop, Way } from "../../engine/story/flow";
import { interactionsFor } from "../../engine/story/interactions";
import { endingCalled } from "../../engine/writing/endings";
import { captionIn, stepsOf } from "./events";
import { allOf, anyOf, type Assignment, type Expression, not, type Variable, variablesIn } from "./expressions";
import type { Consequences } from "./minds/consequences";
import { everyStep, type Passage, type Phrase, type Route } from "./passage";
import type { Scripting } from "./scripting";
import { addWays, deedOf } from "./ways";

const set = (variable: Variable, value: Expression, when: Expression = true): Assignment => ({ variable, value, when });
const is = (left: Variable, right: number): Expression => ({ op: "=", left, right });

const runsOn = ({ beat }: Stop): boolean => (beat.exits ?? beat.ending ?? beat.calls) === undefined && !beat.returns;

export class Writer {
  readonly passages: Passage[] = [];
  /** The variables that say which arcs have begun, and how far they have got. */
  readonly progress = new Set<Variable>();
  private readonly endings = new Map<string, Passage>();
  /** For each arc, the passages at which it can be taken up, numbered from 1. */
  private readonly bookmarks = new Map<Flow, Passage[]>();
  private readonly director?: Passage;
  private readonly watched: Set<Variable>;
  private readonly openings: Passage["options"] = [];
  private readonly journeys: Passage["options"] = [];

  constructor(
    private readonly playbook: Playbook,
    private readonly scripting: Scripting,
    private readonly consequences: Consequences,
  ) {
    const { triggered } = playbook;
    const triggers = triggered.map(({ trigger }) => scripting.condition(trigger));
    this.watched = variablesIn(triggers);
    if (triggers.length > 1 || triggers[0] !== true) this.director = this.passage("Director");
    for (const flow of triggered) this.addOpening(flow);
    for (const flow of triggered) this.addArc(flow);
    if (this.director) this.direct(this.director, triggers);
  }

  private passage(title: string): Passage {
    const passage: Passage = { title, steps: [], diverts: [], options: [], fallbacks: [] };
    this.passages.push(passage);
    return passage;
  }

  /** A change that is no event. */
  private change(site: object, effects: Effect[]): Assignment[] {
    const deed = { operator: { ...announcing([]).operator, effects }, cast: [] };
    return this.consequences(site, deed, this.scripting.assignments(effects, []));
  }

  private placeIn = ({ id, arc }: Flow): Variable =>
    this.scripting.own(`place in ${id}`, `where “${arc.label}” goes on from, or 0 while it is not under way`, 0);

  private bookmark(flow: Flow, passage: Passage): number {
    return this.bookmarks.get(flow)?.push(passage) ?? 0;
  }

  private ending(id: string): Passage {
    const known = this.endings.get(id);
    if (known) return known;
    const { label, text } = endingCalled(this.playbook.endings, id);
    const passage = Object.assign(this.passage(`Ending: ${label}`), { ending: id });
    passage.steps.push({ text: [label] }, ...(text ? [{ text: [text] }] : []));
    this.endings.set(id, passage);
    return passage;
  }

  /** What the player can do to begin an arc: one interaction, or else going somewhere. */
  private addOpening({ trigger, id, arc }: Flow): void {
    const { world, settings } = this.playbook;
    const { scripting, director } = this;
    if (!director || holds(trigger, [], world.start)) return;
    const isNew = arc.repeats ? not(scripting.condition(trigger)) : not(this.hasBegun(id, arc.label));
    const add = (
      list: Passage["options"],
      title: string,
      label: Phrase,
      when: Expression,
      steps: Passage["steps"],
    ): unknown =>
      list.some((other) => other.to.title === title) ||
      list.push({
        label,
        when: allOf([isNew, when]),
        to: Object.assign(this.passage(title), { steps, diverts: [{ when: true, to: director }] }),
      });
    const [deed, ...more] = interactionsFor(world, trigger, world.start) ?? [];
    if (deed && more.length === 0) {
      const event = { ...deed, inserted: false, chosen: [] };
      const needs = allOf(deed.operator.needs.map((need) => scripting.condition(need, [...deed.cast], true)));
      const title = capitalise(captionOf(world, event));
      const label = captionIn(world, scripting, event);
      add(
        this.openings,
        title,
        label,
        needs,
        this.consequences(trigger, event, stepsOf(world, scripting, event, false)),
      );
    }
    for (const part of conjuncts(trigger))
      if (part.op === "atom" && part.predicate === world.builtIn.location && part.args[0] === world.player) {
        const { predicate, args } = part;
        const effects = [{ predicate, args, value: true, each: [] }];
        const label = stockWord(settings, "go-to").replaceAll("{place}", () => world.entities[args[1]].label);
        add(this.journeys, label, [label], true, this.change(args, effects));
      }
  }

  private hasBegun = (id: string, label: string): Variable =>
    this.scripting.own(`begun ${id}`, `“${label}” has begun`, false);

  private addArc(flow: Flow): void {
    const { stops, arc } = flow;
    const choices = new Map(
      stops.flatMap(({ ways }) => ways.flatMap((way) => (way.label ? [[way.to, way] as const] : []))),
    );
    function titleOf(row: number): string {
      const chosen = labelOf(flow.world, choices.get(row) ?? {});
      return `${arc.label}: ${stops.at(row)?.beat.label || (row < stops.length ? chosen || `beat ${row + 1}` : "over")}`;
    }
    const heads = new Map<number, Passage>();
    const head = (row: number): Passage => {
      const passage = heads.get(row) ?? this.passage(titleOf(row));
      heads.set(row, passage);
      return passage;
    };
    const targets = new Set(stops.flatMap((stop) => (runsOn(stop) ? [] : stop.ways.map(({ to }) => to))));
    this.bookmarks.set(flow, [head(0)]);
    let open: Passage | undefined = head(0);
    for (const [row, stop] of stops.entries()) {
      if (row > 0 && (!open || targets.has(row) || stop.beat.act !== undefined)) {
        open?.diverts.push({ when: true, to: head(row) });
        open = head(row);
      }
      open = this.leave(flow, stop, this.play(flow, stop, open ?? head(row), titleOf(row)), head);
    }
    const last = heads.get(stops.length);
    if (open && last && open !== last) open.diverts.push({ when: true, to: last });
    const end = last ?? open;
    if (end && this.director) {
      end.steps.push(set(this.placeIn(flow), 0));
      end.diverts.push({ when: true, to: this.director });
    }
  }

  /** Answers with the passage that it goes on in. */
  private play(flow: Flow, { beat, steps, when }: Stop, start: Passage, title: string): Passage {
    const { world, settings } = this.playbook;
    const { director } = this;
    const shown = new Set(eventsIn(withoutEscorts(world, steps)));
    const guard = when && steps.length > 0 ? this.scripting.condition(when) : true;
    let passage = start;
    const visits = flow.counts.visited.get(beat.id);
    let stirs = false;
    if (visits) start.steps.push(...this.change(beat, [tallyChange(visits, "+=", 1)]));
    if (guard !== true) start.diverts.push({ when: guard, to: (passage = this.passage(title)) });
    for (const event of eventsIn(steps)) {
      const isAsked = shown.has(event) && isPlayersDeed(world, event);
      if (isAsked) {
        const asking = passage;
        const ending = responseTo(world, flow, beat.id)?.ending;
        asking.options.push({
          label: captionIn(world, this.scripting, event),
          when: true,
          to: (passage = this.passage(title)),
        });
        if (ending !== undefined)
          asking.options.push({ label: [stockWord(settings, "do-nothing")], when: true, to: this.ending(ending) });
      }
      const own = this.consequences(event, event, stepsOf(world, this.scripting, event, shown.has(event) && !isAsked));
      passage.steps.push(...own);
      stirs ||= everyStep(own).some((step) => "variable" in step && this.watched.has(step.variable));
    }
    if (guard === true && !(stirs && director)) return passage;
    const after = this.passage(`${title}, after`);
    if (stirs && director) passage.steps.push(set(this.placeIn(flow), this.bookmark(flow, after)));
    passage.diverts.push({ when: true, to: (stirs && director) || after });
    if (guard !== true) start.diverts.push({ when: true, to: after });
    return after;
  }

  /** A way that sets what an arc's trigger reads goes by way of the director. */
  private routeOf(flow: Flow, way: Way, to: Passage): Route {
    const deed = deedOf(flow, way);
    const sets = deed ? this.consequences(way, deed, this.scripting.assignments(deed.operator.effects, [])) : [];
    if (!this.director || !sets.some(({ variable }) => this.watched.has(variable))) return { sets, to };
    return { sets: [...sets, set(this.placeIn(flow), this.bookmark(flow, to))], to: this.director };
  }

  /** Answers with the passage again if it runs on into the next beat. */
  private leave(flow: Flow, stop: Stop, from: Passage, head: (row: number) => Passage): Passage | undefined {
    const { beat, ways } = stop;
    if (beat.ending !== undefined) return void from.diverts.push({ when: true, to: this.ending(beat.ending) });
    if (runsOn(stop)) return from;
    let passage = from;
    const isOpenToMore = this.openings.length > 0 && ways.some(({ choice }) => choice !== undefined);
    if (isOpenToMore) {
      from.diverts.push({ when: true, to: (passage = this.passage(`${from.title}, the choice`)) });
      passage.steps.push(set(this.placeIn(flow), this.bookmark(flow, passage)));
    }
    addWays(passage, flow, this.scripting, ways, {
      routeOf: (way) => this.routeOf(flow, way, head(way.to)),
      isAlone: !isOpenToMore,
    });
    if (isOpenToMore) passage.options.push(...this.openings);
    return undefined;
  }

  private direct(director: Passage, triggers: Expression[]): void {
    const { triggered } = this.playbook;
    const turn = (flow: Flow): Variable =>
      this.scripting.own(`turn of ${flow.id}`, `how many arcs had begun when “${flow.arc.label}” did`, 0);
    const rivalsOf = (flow: Flow): Flow[] =>
      triggered.filter((other) => other !== flow && priorityOf(other) === priorityOf(flow));
    for (const [i, flow] of triggered.entries()) {
      const begun = this.hasBegun(flow.id, flow.arc.label);
      const place = this.placeIn(flow);
      this.progress.add(begun).add(place);
      const begins = allOf([triggers[i], not(begun), ...(flow.arc.repeats ? [is(place, 0)] : [])]);
      if (flow.arc.repeats) director.steps.push(set(begun, false, not(triggers[i])));
      if (rivalsOf(flow).length > 0) {
        const count = this.scripting.own("arcs begun", "how many arcs have begun", 0);
        director.steps.push(set(count, { op: "+", left: count, right: 1 }, begins), set(turn(flow), count, begins));
      }
      director.steps.push(
        set(place, 1, begins),
        set(begun, true, allOf([triggers[i], flow.arc.repeats ? is(place, 1) : true])),
      );
      // Of two that are as high, the one that began first goes on.
      const isFirst = allOf(
        rivalsOf(flow).map((other) =>
          anyOf([is(this.placeIn(other), 0), { op: "<", left: turn(flow), right: turn(other) }]),
        ),
      );
      const resume = this.passage(`${flow.arc.label}: go on`);
      resume.diverts.push(...(this.bookmarks.get(flow) ?? []).map((to, n) => ({ when: is(place, n + 1), to })));
      director.diverts.push({ when: allOf([not(is(place, 0)), isFirst]), to: resume });
    }
    director.options.push(...this.openings, ...this.journeys);
  }
}
