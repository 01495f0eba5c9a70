/** What an arc counts about itself: visits to its beats, ways taken, lines said. Each count is one of the world's tallies. */
import type { Formula } from "../logic/formula";
import type { Tally } from "../logic/picking";
import { readCondition, type Scope, scopeOf } from "../logic/resolve";
import type { Vocabulary } from "../logic/world";
import { type Id, idFromLabel } from "../model/ids";
import { InputError } from "../model/problem";
import type { Arc, Beat } from "../model/project";

export class Counts {
  /** The beats whose visits something reads. No others are counted. */
  readonly visited = new Map<Id, Tally>();
  /** By the tally's number: what `visits` takes to read it. */
  readonly names = new Map<number, string>();
  private beats?: Map<string, Beat>;

  constructor(
    private readonly world: Vocabulary,
    readonly id: Id,
    private readonly arc: Pick<Arc, "beats">,
  ) {}

  /** Any count but a beat's has a full stop in its name, which no beat's has. */
  tally(name: string, meaning: string): Tally {
    const { tallies } = this.world;
    const own = name.toLowerCase();
    const number = tallies.numberOf(`${this.id}/${own}`, meaning);
    this.names.set(number, own);
    return { op: "value", predicate: tallies.predicate, args: [number] };
  }

  /** Throws an InputError for a name that no beat has. */
  visits(name: string): Tally {
    if (name.includes(".")) return this.tally(name, `the count “${name}”`);
    const { beats } = this.arc;
    this.beats ??= new Map([
      ...beats.map((beat) => [beat.id, beat] as const),
      ...beats
        .flatMap((beat) => (beat.label === undefined ? [] : [[idFromLabel(beat.label, beat.id), beat] as const]))
        .reverse(),
    ]);
    const beat = this.beats.get(name);
    if (!beat) throw new InputError(`This arc has no branch called "${name}" whose visits could be counted.`);
    const tally = this.tally(beat.id, `the number of visits to “${beat.label ?? name}”`);
    this.visited.set(beat.id, tally);
    return tally;
  }

  condition(text: string): Formula {
    return readCondition(text, this.scope());
  }

  /** For reading the arc's conditions and effects. */
  scope(roles: { id: Id }[] = []): Scope {
    return Object.assign(scopeOf(this.world, roles), { visits: (name: string) => this.visits(name) });
  }
}
