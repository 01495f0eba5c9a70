/** What people with routines are in the middle of, written down and read back. What an edit has done away with is given up. */
import * as v from "valibot";
import { rewindLeaves } from "../../behavior/seek";
import { flag, text, whole } from "../../model/schema-parts";
import { Activity, type Option } from "../../world/activity";
import type { Offer } from "../../world/breakdown";
import { isIntact, number, type SaveReader, time, timeOrNever } from "../../world/save-reader";
import { saveActivity } from "../../world/saved-activity";
import { restoreActivity } from "../../world/saved-tree";
import type { Shared } from "./aims";
import { lineAt, linesOf, writeLine } from "./diary";
import { type Aim, borrowedBy, type Home, type Person } from "./person";
import type { Urge } from "./town";

interface People extends Home {
  readonly shared: Shared;
  readonly people: Person[];
  readonly stirred: number[];
}

/** A desire has no id, so it is known by its kind, its intention, and how many such come before it. */
function keyOf(urges: Urge[], { kind, intent, index }: Urge): string {
  const alike = urges.filter((other) => other.kind === kind && other.intent === intent && other.index < index);
  return `${kind} ${intent.id} ${alike.length}`;
}

export function savePeople({ shared, people, running, rests, stirred }: People): unknown {
  const { urges, offers } = shared.town;
  const saveAim = ({ urge, activity, ...aim }: Aim): unknown => ({
    ...aim,
    urge: urge.index,
    activities: activity.chain.map((each) => ({
      ...each.choice,
      options: each.choice?.options.map(({ offer, score, cast }) => [offer.index, score, cast]),
      progress: saveActivity(running, each),
    })),
  });
  return {
    urges: urges.map((urge) => keyOf(urges, urge)),
    offers: offers.all.map(({ id }) => id),
    stopped: [...shared.stopped].map(({ index }) => index),
    stirred,
    people: people.map((person) => ({
      entity: person.entity,
      isAbsent: person.keeper === "nobody" || undefined,
      lastSeen: person.lastSeen,
      rests: [...rests.subarray(person.rank * urges.length, (person.rank + 1) * urges.length)],
      lines: person.lines,
      diary: linesOf(person).map((line) => {
        const { start, end = null, offer, owner } = lineAt(person, line);
        return [start, end, offer, owner];
      }),
      aims: person.aims.map(saveAim),
    })),
  };
}

function schemaFor({ entity, entityOrNone, area }: SaveReader) {
  const index = whole(-1);
  const chosen = v.object({
    scope: area,
    given: v.array(entity),
    options: v.array(v.strictTuple([index, number, v.array(entity)])),
    taken: whole(0),
    progress: v.unknown(),
  });
  const aim = v.object({ urge: index, genius: area, until: timeOrNever, line: index, activities: v.array(chosen) });
  const diary = v.array(v.strictTuple([time, v.nullable(time), index, entityOrNone]));
  const person = v.object({
    entity,
    isAbsent: flag,
    lastSeen: area,
    rests: v.array(whole()),
    lines: whole(0),
    diary,
    aims: v.array(aim),
  });
  return v.object({
    urges: v.array(text),
    offers: v.array(text),
    stopped: v.array(index),
    stirred: v.array(entityOrNone),
    people: v.array(person),
  });
}

type SavedAim = v.InferOutput<ReturnType<typeof schemaFor>>["people"][number]["aims"][number];

/** As many of its activities as still fit, from the outermost in. */
function restoreChain(
  person: Person,
  reader: SaveReader,
  saved: SavedAim,
  offers: (Offer | undefined)[],
): Activity | undefined {
  const { running } = person.home;
  let outer: Activity | undefined;
  for (const { scope, given, options: all, taken: was, progress } of saved.activities) {
    const kept = all.map(([index, score, cast]): Option[] => {
      const offer = offers[index];
      const fits =
        offer?.roles.length === cast.length && cast.every((each, slot) => offer.roles[slot].domain.has.has(each));
      return fits && offer.level < Infinity ? [{ offer, score, cast }] : [];
    });
    const [option] = kept.at(was) ?? [];
    const activity = option && new Activity("routine", option.offer, option.cast, person.entity, option.offer);
    if (activity) activity.choice = { scope, given, options: kept.flat(), taken: kept.slice(0, was).flat().length };
    if (
      !activity ||
      !isIntact([scope, given]) ||
      (outer && !outer.run) ||
      !restoreActivity(running, reader, progress, activity, outer)
    ) {
      if (outer?.run) rewindLeaves(outer.run);
      if (outer?.run && !outer.outermost.pause) outer.wake = running.time;
      break;
    }
    outer = activity;
  }
  return outer?.outermost;
}

/** Answers with those whom the save knew. */
export function restorePeople(home: People, reader: SaveReader, data: unknown): Set<Person> {
  const { shared, running, rests } = home;
  const { town } = shared;
  const saved = reader.read(schemaFor(reader), data, "routines");
  const offers = saved.offers.map((id) => town.offers.byId.get(id));
  const urges = saved.urges.map((key) => town.urges.find((urge) => keyOf(town.urges, urge) === key));
  const known = new Set<Person>();
  for (const index of reader.isEdited ? [] : saved.stopped) if (offers[index]) shared.stopped.add(offers[index]);
  home.stirred.push(...saved.stirred);
  for (const { entity, isAbsent, lastSeen, lines, diary, aims, ...own } of saved.people) {
    const person = home.personOf(entity);
    if (!person || known.has(person)) continue;
    known.add(person);
    Object.assign(person, {
      lastSeen,
      lines,
      keeper: running.control.rivalOf("routine", entity) ?? (isAbsent ? "nobody" : undefined),
    });
    for (const [old, urge] of urges.entries())
      if (urge) rests[person.rank * town.urges.length + urge.index] = own.rests[old];
    for (const [i, line] of linesOf(person).entries()) {
      const [start, end, offer, owner] = diary.at(i) ?? [0, 0, -1, -1];
      writeLine(person, line, {
        start,
        end: end ?? undefined,
        offer: offers[offer]?.index ?? -1,
        owner: isIntact(owner) ? owner : -1,
      });
    }
    person.aims = aims.flatMap((aim) => {
      const urge = urges[aim.urge];
      const activity = urge && isIntact(aim.genius) ? restoreChain(person, reader, aim, offers) : undefined;
      return urge && activity ? { urge, genius: aim.genius, until: aim.until, line: aim.line, activity } : [];
    });
  }
  for (const person of known)
    for (const activity of person.aims.flatMap((aim) => aim.activity.chain))
      for (const other of borrowedBy(activity, home)) other.keeper = person;
  return known;
}
