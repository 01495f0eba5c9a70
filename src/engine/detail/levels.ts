/** The level of detail from which each part of a world exists: its own, or that of the finest thing that it mentions. */
import { markedLevel } from "../logic/level-mark";
import { mentionsIn } from "../logic/parse";
import type { WorldSource } from "../logic/world";
import { type Id, lookup } from "../model/ids";
import { levelOfKind } from "../model/kinds";
import type { Action, Role } from "../model/project";
import { doerIn } from "../model/roles";
import { keyOf, type Ref } from "../model/tables";

const highest = (levels: number[]): number => levels.reduce((most, level) => Math.max(most, level), 1);

export class Levels {
  private readonly known = new Map<string, number>();

  constructor(private readonly source: WorldSource) {}

  of(ref: Ref): number {
    const key = keyOf(ref);
    if (!this.known.has(key)) {
      // A fact that is defined through itself ends here.
      this.known.set(key, 1);
      this.known.set(key, this.workOut(ref));
    }
    return this.known.get(key) ?? 1;
  }

  ofKind(id: Id | undefined): number {
    return id === undefined ? 1 : this.of({ table: "kinds", id });
  }

  ofRole({ level = 1, kind }: Role): number {
    return Math.max(level, this.ofKind(kind));
  }

  /** Of a need, an effect or a definition, in a row with these roles. */
  ofStatement(text: string, roles: Role[] = []): number {
    const { areas, objects } = this.source;
    const levels = mentionsIn(text, "condition").map(({ sort, text: id }) => {
      if (sort === "kind") return this.ofKind(id);
      const role = sort === "participant" && roles.find((each) => each.id === id);
      const isThing = sort === "participant" && (lookup(areas, id) ?? lookup(objects, id));
      return role ? this.ofRole(role) : this.of({ table: isThing ? "objects" : "facts", id });
    });
    return highest([markedLevel(text), ...levels]);
  }

  private workOut({ table, id }: Ref): number {
    const { source } = this;
    if (table === "kinds") return levelOfKind(source.kinds, id);
    if (table === "objects" || table === "areas")
      return this.ofKind((lookup(source.areas, id) ?? lookup(source.objects, id))?.kind);
    if (table === "facts") {
      const { level = 1, roles = [], means } = lookup(source.facts, id) ?? {};
      return highest([
        level,
        ...roles.map(({ kind }) => this.ofKind(kind)),
        means ? this.ofStatement(means, roles) : 1,
      ]);
    }
    const action: Action | undefined =
      table === "events" || table === "affordances" ? lookup(source[table], id) : undefined;
    // It can do without any role but its subject's.
    const subject = action?.roles.at(doerIn(action.roles));
    return Math.max(action?.level ?? 1, subject ? this.ofRole(subject) : 1);
  }

  /** The last level that adds anything. */
  get deepest(): number {
    const { kinds, facts, affordances, events } = this.source;
    const actions = [...Object.values(affordances), ...Object.values(events)];
    const parts = [
      ...Object.values(kinds),
      ...Object.values(facts),
      ...actions,
      ...actions.flatMap(({ roles }) => roles),
    ];
    const statements = actions.flatMap(({ needs = [], effects = [] }) => [...needs, ...effects]);
    const breakdowns = Object.values(affordances).map(({ atomic }) => atomic?.below ?? 1);
    return highest([...parts.map(({ level = 1 }) => level), ...statements.map(markedLevel), ...breakdowns]);
  }
}
