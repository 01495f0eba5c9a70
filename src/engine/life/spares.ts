/**
 * Tasks and aims that are over, to be used again. They last for hours, so new ones would outlive every quick collection
 * of garbage, and a large population would stall the engine and swell its heap with dead ones.
 */
import { type Aim, type Errand, NOTHING, smallList, type Task } from "./person";
import type { Urge } from "./town";

export class Spares {
  readonly tasks: Task[] = [];
  readonly aims: Aim[] = [];

  aim(urge: Urge, genius: number, until: number): Aim {
    const aim = this.aims.pop() ?? { urge, genius, until, tasks: smallList(), absence: undefined, line: -1 };
    aim.urge = urge;
    aim.genius = genius;
    aim.until = until;
    aim.absence = undefined;
    aim.line = -1;
    return aim;
  }

  /** One of an errand's options, of which `done` milliseconds are taken to be done. */
  task({ scope, given, options }: Errand, choice: number, done: number): Task {
    const { offer, cast } = options[choice];
    const task = this.tasks.pop() ?? {
      scope,
      given,
      options,
      offer,
      cast,
      choice,
      claims: NOTHING,
      phase: "approach",
      done,
      since: Infinity,
      wake: Infinity,
      run: undefined,
      lead: 0,
      paid: [NaN, NaN],
      isMixed: false,
      placed: 0,
      answer: undefined,
    };
    task.scope = scope;
    task.given = given;
    task.options = options;
    task.offer = offer;
    task.cast = cast;
    task.choice = choice;
    task.phase = "approach";
    task.done = done;
    task.since = task.wake = Infinity;
    task.run = task.answer = undefined;
    task.lead = task.placed = 0;
    task.isMixed = done > 0;
    for (let k = 0; k < offer.sums.length; k++) task.paid[k] = done > 0 ? (offer.sums[k].total * done) / offer.ms : 0;
    return task;
  }
}
