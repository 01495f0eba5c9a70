/** A three-way merge of one record's fields. */
import { isEqual } from "../model/equal";
import { lookup } from "../model/ids";
import { isRecord, type Json } from "../model/migrate";
import { writeValue } from "../model/write-project";

export type Side = "ours" | "theirs";

/** Lists whose items mean something only together. A list of numbers, such as a point, is one too. */
const INDIVISIBLE = new Set(["outline", "between", "observers", "occluders", "markers", "moves"]);

const isIndivisible = (name: string, lists: unknown[][]): boolean =>
  INDIVISIBLE.has(name) || lists.some((list) => list.some((item) => typeof item === "number"));

/** What the other fields mean turns on a step's type, a card's event, and a translation's source. */
function haveParted(base: Json, ours: Json, theirs: Json): boolean {
  const isOwn = (side: Json): boolean => side.event !== base.event;
  return (
    ours.type !== theirs.type ||
    ours.source !== theirs.source ||
    "always" in ours !== "always" in theirs ||
    (ours.event !== theirs.event && isOwn(ours) && isOwn(theirs))
  );
}

/** An item goes by its id, or else by all that it says. The second of two alike is told from the first. */
function byIdentity(list: unknown[]): Map<string, unknown> {
  const items = new Map<string, unknown>();
  for (const item of list) {
    let identity = isRecord(item) && typeof item.id === "string" ? `#${item.id}` : writeValue(item);
    while (items.has(identity)) identity += "+";
    items.set(identity, item);
  }
  return items;
}

/** `not locked` and `locked` are about one thing, and so are `coins = 5` and `coins = 7`. */
const subjectOf = (item: unknown): unknown =>
  typeof item === "string" ? item.replace(/^not /, "").replace(/ = -?[\d.]+$/, "") : item;

/** The order of `leading`, with what only `following` has put after whatever it follows there. */
function interleaved(leading: string[], following: string[]): string[] {
  const order = [...leading];
  let at = 0;
  for (const identity of following) {
    const known = order.indexOf(identity);
    if (known >= 0) at = known + 1;
    else {
      while (at < order.length && !following.includes(order[at])) at++;
      order.splice(at++, 0, identity);
    }
  }
  return order;
}

class ValueMerge {
  constructor(private readonly winner: Side) {}

  private won<T>(ours: T, theirs: T): T {
    return this.winner === "ours" ? ours : theirs;
  }

  merge(base: unknown, ours: unknown, theirs: unknown, name = ""): unknown {
    if (isEqual(base, theirs) || isEqual(ours, theirs)) return ours;
    if (isEqual(base, ours)) return theirs;
    const all = [base, ours, theirs];
    // A list, or a group of settings, is left out of the file while it is empty.
    if (all.every((each) => each === undefined || Array.isArray(each))) {
      const [old = [], own = [], other = []] = all;
      if (isIndivisible(name, [old, own, other])) return this.won(ours, theirs);
      return this.mergeLists(old, own, other) ?? this.won(ours, theirs);
    }
    const old = base ?? {};
    if (!isRecord(old) || !isRecord(ours) || !isRecord(theirs) || haveParted(old, ours, theirs))
      return this.won(ours, theirs);
    const fields = Object.keys({ ...ours, ...theirs }).map((field) => [
      field,
      this.merge(lookup(old, field), lookup(ours, field), lookup(theirs, field), field),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }

  /** Undefined where the two sides cannot both be followed. */
  private mergeLists(...lists: [base: unknown[], ours: unknown[], theirs: unknown[]]): unknown[] | undefined {
    const [base, ours, theirs] = lists.map(byIdentity);
    const onlyIn = (side: typeof ours, other: typeof ours): unknown[] =>
      [...side].flatMap(([identity, item]) => (base.has(identity) || other.has(identity) ? [] : [item]));
    const ownNews = onlyIn(ours, theirs);
    const otherNews = onlyIn(theirs, ours);
    const isReplaced = [...base.keys()].some((identity) => !ours.has(identity) && !theirs.has(identity));
    if (isReplaced && ownNews.length + otherNews.length > 0) return this.mergeInPlace(...lists);
    if (ownNews.some((item) => otherNews.some((other) => subjectOf(item) === subjectOf(other)))) return undefined;

    const isEverywhere = (identity: string): boolean => [base, ours, theirs].every((side) => side.has(identity));
    const [oldOrder, ownOrder, otherOrder] = [base, ours, theirs].map((side) => [...side.keys()].filter(isEverywhere));
    const hasMoved = !isEqual(oldOrder, ownOrder);
    if (hasMoved && !isEqual(otherOrder, oldOrder) && !isEqual(otherOrder, ownOrder)) return undefined;
    const [leading, following] = !hasMoved && !isEqual(oldOrder, otherOrder) ? [theirs, ours] : [ours, theirs];
    return interleaved([...leading.keys()], [...following.keys()])
      .map((identity) => this.merge(base.get(identity), ours.get(identity), theirs.get(identity)))
      .filter((item) => item !== undefined);
  }

  /** Where both have edited one item that has no id, such as a step of a tree, and nothing else in the list. */
  private mergeInPlace(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] | undefined {
    const changedIn = (side: unknown[]): number[] => [...side.keys()].filter((i) => !isEqual(side[i], base[i]));
    const [at] = changedIn(ours);
    const isAlone = (side: unknown[]): boolean => side.length === base.length && isEqual(changedIn(side), [at]);
    return isAlone(ours) && isAlone(theirs) ? ours.with(at, this.merge(base[at], ours[at], theirs[at])) : undefined;
  }
}

/** Has what each side changed. Wherever both changed one thing in different ways, it has the `winner`'s. */
export const mergeValues = (winner: Side, base: unknown, ours: unknown, theirs: unknown, name?: string): unknown =>
  new ValueMerge(winner).merge(base, ours, theirs, name);

/** Whether the merge of these goes field by field, so that each field can be a conflict of its own. */
export const isMergedByField = (base: unknown, ours: unknown, theirs: unknown): boolean =>
  isRecord(base) && isRecord(ours) && isRecord(theirs) && !haveParted(base, ours, theirs);
