/**
 * Plays a story's arcs. Whenever anything has happened, it does what the parts of the interactive behaviour tree stand
 * for: it takes in what the player did, resolves the conflicts, begins the arcs whose triggers hold, and moves each on.
 */
import type { Status } from "../behavior/tree";
import { accountOf, captionOf, labelOf } from "../dialogue/said";
import { type Playbook, responseTo } from "../interaction/playbook";
import { describeTrouble, needsPlayer, opening, lookAhead, positionBy } from "../interaction/troubles";
import { capitalise, describeEvent } from "../logic/describe";
import { holds, outcomeOf } from "../logic/evaluate";
import { atomKey, type Literal } from "../logic/formula";
import { isPlayersDeed } from "../logic/player";
import { eventsIn, keepingEvents, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import { type Id, lookup } from "../model/ids";
import type { Response } from "../model/play";
import { Alarm } from "../simulation/calendar";
import type { Simulation } from "../simulation/simulation";
import { type Finished, type Narrator, type Prompter, Telling, type Theatre } from "../simulation/telling";
import { isAchieved } from "../story/achieved";
import { type Flow, openWays, type Way } from "../story/flow";
import { asSentence } from "../writing/sentences";
import { arbitrate } from "./arbitrate";
import { type Entry, Journal } from "./journal";
import { type Court, type Harm, satisfiedBy } from "./judge";
import { Mender, withoutEscorts } from "./mender";
import { Thread } from "./thread";

/** An arc that takes more steps than this at one moment is going round in a circle. */
const MOST_STEPS_AT_ONCE = 2000;

export class Director implements Narrator, Court {
  readonly state: State;
  /** In the order in which they go before each other. */
  threads: Thread[] = [];
  /** The arcs that have begun, and may not begin again as things stand. */
  readonly spent = new Set<Id>();
  readonly doings = new Set<string>();
  readonly mischief = new Map<Id, number>();
  /** The cards that have been played, as `arc/card`, and the story rules that have been broken. */
  readonly seen = new Set<string>();
  readonly broken = new Set<Id>();
  readonly journal: Journal;
  ending?: Id;
  /** The arc whose event the player is on the way to. Its time does not run out meanwhile. */
  attended?: Id;
  /** Nothing is begun until the game is ready. */
  isHeld = true;
  readonly beat = 0;
  readonly claims = {
    has: (entity: number): boolean =>
      entity === this.playbook.world.player || this.tellings.some(({ claims }) => claims.has(entity)),
    awaits: (entity: number): boolean => this.threads.some(({ participants }) => participants.has(entity)),
  };

  private readonly mender: Mender;
  private readonly stage: Theatre;
  private readonly alarm: Alarm;
  private readonly outcome: Literal[] = [];
  private isStale = false;

  constructor(
    readonly playbook: Playbook,
    private readonly theatre: Simulation,
    onNote?: (entry: Entry) => unknown,
  ) {
    const { world, state, tasks, calendar, existence } = theatre;
    this.state = state;
    this.journal = new Journal(calendar, onNote);
    this.mender = new Mender(playbook, state, this.doings, this.journal, (beats) => existence.include({ beats }));
    this.alarm = new Alarm(calendar, () => this.direct([]));
    this.stage = {
      world,
      state,
      tasks,
      get time() {
        return calendar.time;
      },
      yieldToStory: () => theatre.yieldToStory(),
      followStory: (outcome) => {
        for (const literal of outcome) this.doings.delete(atomKey(literal));
        this.direct(outcome);
      },
    };
  }

  private get tellings(): Telling[] {
    return this.threads.flatMap(({ telling }) => telling ?? []);
  }

  get status(): Status {
    return this.ending === undefined ? "running" : "success";
  }

  get finished(): Map<Occurrence, Finished> {
    return new Map(this.tellings.flatMap(({ finished }) => [...finished]));
  }

  get staged(): number {
    return this.tellings.reduce((sum, { staged }) => sum + staged, 0);
  }

  coming(): Occurrence[] {
    return this.tellings.flatMap((telling) => telling.coming());
  }

  tells(event: Occurrence): boolean {
    return this.tellings.some((telling) => telling.tells(event));
  }

  mayBegin({ id }: Flow): boolean {
    return !this.spent.has(id) && !this.threads.some((thread) => thread.id === id);
  }

  direct(outcome: Literal[]): void {
    this.outcome.push(...outcome);
    this.isStale = true;
    if (this.isHeld) return;
    this.isHeld = true;
    while (this.isStale && this.ending === undefined) {
      this.isStale = false;
      this.monitorState();
      for (const thread of this.threads) if (!this.isStale) this.narrate(thread);
    }
    this.isHeld = false;
    for (const { deadline = 0 } of this.threads) if (deadline > this.theatre.time) this.alarm.set(deadline);
    this.theatre.followStory(this.outcome.splice(0));
  }

  /** Does several things before the story moves on. */
  private atOnce(changes: Literal[], work: () => void): void {
    const { isHeld } = this;
    this.isHeld = true;
    work();
    this.isHeld = isHeld;
    this.direct(changes);
  }

  /** The player has made these changes to `before`, by an interaction or, without one, by walking. */
  follow(before: State, changes: Literal[], interaction?: { id: Id; text: string; harms: Harm[] }): void {
    this.atOnce(changes, () => {
      for (const literal of changes) this.doings.add(atomKey(literal));
      for (const thread of this.threads)
        for (const event of satisfiedBy(this.playbook.world, thread, before, this.state)) {
          // A deed that was asked for is used up, and does not also count for the next time of asking.
          for (const literal of changes) this.doings.delete(atomKey(literal));
          thread.telling?.excuse(event);
        }
      if (!interaction || changes.length === 0) return;
      const { id, text, harms } = interaction;
      if (harms.length > 0) this.mischief.set(id, (this.mischief.get(id) ?? 0) + 1);
      for (const thread of [...this.threads]) {
        const harm = harms.find((each) => each.thread === thread);
        if (harm) thread.isAlone = false;
        const cause = `${text}.${harm ? ` But ${describeTrouble(this.playbook.world, harm.trouble)}.` : ""}`;
        if (this.ending !== undefined || thread.last < 0 || this.respond(thread, harm?.response, cause)) continue;
        this.mender.forestall(thread);
        if (thread.isSuspended) continue;
        if (harm?.trouble.isNear) this.mender.repair(thread, cause);
        else this.mender.shorten(thread, cause);
      }
    });
  }

  /** False where the author has left it to the planner. */
  private respond(thread: Thread, response: Response | undefined, cause: string): boolean {
    const flow = this.playbook.flows.get(response?.repair ?? "");
    if (response?.ending !== undefined) this.end(response.ending, thread, cause);
    else if (!flow || this.threads.some(({ id }) => id === flow.id)) return false;
    else {
      const child = Object.assign(new Thread(flow, thread), { repair: cause, isAlone: thread.isAlone });
      this.journal.note({
        type: "repair",
        text: cause,
        steps: [`Play “${flow.arc.label}”`],
        arc: thread.id,
        beat: thread.beat,
      });
      this.threads = this.threads.toSpliced(this.threads.indexOf(thread), 0, child);
    }
    return true;
  }

  private end(ending: Id, thread: Thread, cause = ""): void {
    const label = lookup(this.playbook.endings, ending)?.label ?? ending;
    this.journal.note({
      type: "ending",
      text: cause ? `${cause} So: ${label}` : label,
      arc: thread.id,
      beat: thread.beat,
    });
    for (const each of this.threads) each.halt();
    this.ending = ending;
    this.threads = [];
  }

  private monitorState(): void {
    const { playbook, state, journal, spent, broken } = this;
    for (const flow of playbook.triggered) {
      if (spent.has(flow.id) && !flow.arc.repeats) continue;
      if (!holds(flow.trigger, [], state)) spent.delete(flow.id);
      else if (this.mayBegin(flow)) {
        spent.add(flow.id);
        journal.note({ type: "arc", text: `“${flow.arc.label}” begins.`, arc: flow.id });
        this.threads = [...this.threads, new Thread(flow)].sort((a, b) => b.priority - a.priority);
      }
    }
    for (const { rule, label, arc, formula } of playbook.world.invariants) {
      const applies = arc === undefined || this.threads.some(({ id }) => id === arc);
      if (broken.has(rule) || !applies || holds(formula, [], state)) continue;
      broken.add(rule);
      journal.note({ type: "rule", text: `The rule “${label}” is broken.` });
    }
    arbitrate(this.threads, playbook.world.player, journal);
  }

  private block(thread: Thread, reason: string): void {
    if (thread.blocked?.reason !== reason)
      this.journal.note({ type: "stuck", text: reason, arc: thread.id, beat: thread.beat });
    thread.blocked = { reason, version: this.theatre.tasks.version };
  }

  /** Takes a thread one step on, if it is not waiting for something. */
  private narrate(thread: Thread): void {
    const { time, tasks } = this.theatre;
    if (thread.isSuspended || thread.blocked?.version === tasks.version) return;
    if (thread.telling?.status === "running") {
      if (thread.awaited.length > 0 && this.hasWaited(thread)) this.timeOut(thread);
      return;
    }
    if (thread.telling?.status === "success") thread.repair = thread.parent && thread.repair;
    thread.halt();
    thread.spin = { time, steps: thread.spin.time === time ? thread.spin.steps + 1 : 0 };
    if (thread.spin.steps > MOST_STEPS_AT_ONCE)
      this.block(thread, `“${thread.flow.arc.label}” goes round and round without any time passing.`);
    else if (thread.queue.length > 0) this.tell(thread);
    else if (thread.last < 0) this.enter(thread, thread.flow.opening);
    else this.leave(thread);
  }

  private hasWaited(thread: Thread, seconds = this.playbook.settings.patience): boolean {
    const { time } = this.theatre;
    thread.deadline ??= time + Math.round(seconds * 1000);
    return time >= thread.deadline && this.attended !== thread.id;
  }

  private timeOut(thread: Thread): void {
    const { world } = this.playbook;
    const [{ operator, cast }] = thread.awaited;
    const cause = `The story waited in vain for “${describeEvent(world, operator, cast)}”.`;
    const response = responseTo(world, thread.flow, thread.beat);
    for (let each: Thread | undefined = thread; each; each = each.parent) each.isAlone = true;
    if (this.respond(thread, response, cause)) {
      thread.halt();
      thread.queue = keepingEvents(thread.queue, (event) => !isPlayersDeed(world, event));
    } else if (!this.mender.repair(thread, cause))
      return this.block(thread, `${cause} No way was found to go on without the player.`);
    thread.deadline = undefined;
    this.isStale = true;
  }

  private tell(thread: Thread): void {
    const { playbook, state, doings, mender } = this;
    const { world } = playbook;
    if (!thread.resumed) {
      mender.forestall(thread);
      if (thread.repair === undefined) mender.shorten(thread, "Things are not as they were planned for.");
      const trouble = lookAhead(world, thread.position, state, doings, 0).troubles.find(({ isNear }) => isNear);
      const cause = trouble && `${capitalise(describeTrouble(world, trouble))}.`;
      if (cause && !mender.repair(thread, cause)) return this.block(thread, `${cause} No repair was found.`);
      // A repair may have brought in someone whom a higher arc has.
      if (cause && this.threads.length > 1) return void (this.isStale = true);
    }
    thread.blocked = undefined;
    thread.telling = new Telling({ beats: thread.queue }, this.stage, this.prompterFor(thread));
    thread.telling.direct([]);
    thread.resumed = undefined;
  }

  private prompterFor(thread: Thread): Prompter {
    const { world } = this.playbook;
    const note = (type: "event" | "skip", { card, folded }: Occurrence, text: string): void => {
      if (!folded && text !== "") this.journal.note({ type, text, arc: thread.id, beat: thread.beat, card });
    };
    return {
      cue: (event) => {
        const span = thread.resumed?.get(event);
        if (span || !isAchieved(world, event, this.state, this.doings))
          return span ?? (isPlayersDeed(world, event) ? "wait" : undefined);
        note(
          "skip",
          event,
          asSentence(`${captionOf(world, event, this.state)}: that is already so`, world.source.writtenIn),
        );
        return "skip";
      },
      ended: (event, before) => {
        if (thread.awaited.length === 0) {
          thread.deadline = undefined;
          thread.blocked = undefined;
        }
        if (event.card !== undefined) this.seen.add(`${thread.id}/${event.card}`);
        note("event", event, event.isSilent ? "" : accountOf(world, event, before));
      },
    };
  }

  private leave(thread: Thread): void {
    const stop = thread.flow.stops[thread.last];
    if (stop.beat.ending !== undefined) return this.end(stop.beat.ending, thread);
    const ways = openWays(stop, this.state);
    const timed = ways.find(({ exit }) => exit?.after !== undefined);
    if (ways.length === 0) {
      thread.queue = opening(stop);
      thread.ways = [];
      this.isStale = true;
    } else if (ways[0].choice === undefined) this.enter(thread, ways[0]);
    else if (timed && this.hasWaited(thread, timed.exit?.after)) {
      const text = `The player made no choice${timed.choice === undefined ? "" : `, so it is “${labelOf(this.playbook.world, timed, this.state)}”`}.`;
      this.journal.note({ type: "player", text, arc: thread.id, beat: stop.beat.id });
      this.enter(thread, timed);
    } else {
      if (!timed) thread.deadline = undefined;
      thread.ways = ways;
      thread.spin.steps = 0;
    }
  }

  choose(thread: Thread, way: Way): void {
    this.journal.note({
      type: "player",
      text: `The player chooses “${labelOf(this.playbook.world, way, this.state)}”.`,
      arc: thread.id,
      beat: thread.beat,
    });
    this.atOnce([], () => this.enter(thread, way));
  }

  private enter(thread: Thread, way: Way): void {
    const { world } = this.playbook;
    const { flow } = thread;
    thread.ways = [];
    thread.deadline = undefined;
    thread.blocked = undefined;
    this.isStale = true;
    if (way.to >= flow.stops.length) {
      for (const { operator } of eventsIn(way.steps))
        this.theatre.tasks.apply(outcomeOf(operator.effects, [], this.state));
      this.journal.note({ type: "arc", text: `“${flow.arc.label}” is over.`, arc: flow.id });
      this.threads = this.threads.filter((other) => other !== thread);
      return;
    }
    const { queue, last } = positionBy(flow, way, this.state);
    thread.queue = withoutEscorts(world, queue);
    thread.last = last;
    if (needsPlayer(world, queue) && !thread.parent) thread.isAlone = false;
  }
}
