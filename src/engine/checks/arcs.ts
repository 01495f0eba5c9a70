/** The problems of arcs: what the analysis finds, and then whether Complete can fill the gaps among that. */
import { compileWorld } from "../logic/compile";
import { capitalise } from "../logic/describe";
import type { World } from "../logic/world";
import { rehearsalOf } from "../generation/rehearsal";
import { arcsInOrder, branches, storiesOf } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Arc, Project } from "../model/project";
import { faultsOf } from "../story/analysis";
import { completeArc } from "../story/complete";
import { factsChangedBeside } from "../story/elsewhere";
import { type Flow, flowOf } from "../story/flow";
import { ignoranceIn } from "../story/motives/ignorance";
import type { WayWarning } from "../story/reach";
import { type ArcReview, type Notes, reviewArc, UNDECIDED } from "../story/review";

/** The quick review that each was last checked with. */
const reviews = new WeakMap<Flow, ArcReview>();

function checkArc(project: Project, world: World, id: Id, arc: Arc): Problem[] {
  const problems: Problem[] = [];
  // A template's gaps are filled anew in each quest, so only its errors count.
  const review = reviewArc(
    arc.template ? compileWorld(rehearsalOf(project, id)) : world,
    id,
    arc,
    factsChangedBeside(project, world, id),
  );
  if (!arc.template) reviews.set(flowOf(world, id, arc), review);
  function warn(place: string, message: string, sort?: Problem["sort"]): void {
    if (!arc.template) problems.push({ severity: "warning", place, message, ...(sort && { sort }) });
  }
  function report(place: string, notes: Notes | undefined, subject = ""): void {
    for (const message of notes?.errors ?? []) problems.push({ severity: "error", place, message });
    for (const need of notes?.unmet ?? []) warn(place, `${subject}Needs: ${need}.`, "gap");
    for (const message of notes?.warnings ?? []) warn(place, message, message === UNDECIDED ? "undecided" : undefined);
  }
  for (const { beat, place, message } of review.problems)
    if (beat === "") problems.push({ severity: "error", place, message });
  const flags = arc.template || review.problems.length > 0 ? undefined : ignoranceIn(world, id, arc);
  for (const [row, beat] of arc.beats.entries()) {
    const beatPlace = `arcs.${id}.beats[${row}]`;
    const notes = review.beats.get(beat.id);
    report(beat.until === undefined ? beatPlace : `${beatPlace}.until`, notes);
    for (const { message } of notes?.ofWays ?? []) warn(`${beatPlace}.exits`, message);
    for (const [column, card] of beat.cards.entries()) {
      const place = `${beatPlace}.cards[${column}]`;
      const own = review.cards.get(card.id);
      const subject = `${capitalise(own?.sentence ?? "")}. `;
      report(place, own, subject);
      for (const message of flags?.get(card.id) ?? []) warn(place, message);
      if (own?.hasOpenSlots && !own.isIdle) warn(place, `${subject}It has open slots.`, "gap");
    }
  }
  return problems;
}

/** Gaps that Complete may fill are warnings. */
export const checkArcs = (project: Project, world: World): Problem[] =>
  arcsInOrder(project).flatMap(([id, arc]) => checkArc(project, world, id, arc));

/** For each arc, in the planner's reports of progress. That is a few seconds, and the same on every machine. */
const PATIENCE = 1500;

/** With the ids of its arc, and of the cards or else the beat that it is about, and perhaps of one of that beat's ways. */
export type SlowProblem = Problem & { about: { arc: Id; ids: Id[]; way?: Id } };

const known = new WeakMap<Arc, { world: World; problems: SlowProblem[] }>();

function deadEndsIn(world: World, id: Id, arc: Arc): SlowProblem[] {
  const flow = flowOf(world, id, arc);
  const { faults } = faultsOf(world, flow);
  const isTold =
    faults.some(({ fault }) => fault.type === "misfit" || fault.type === "repeated") ||
    faults.every(({ fault }) => fault.type === "endless");
  if (flow.problems.length > 0 || isTold) return [];
  let reports = 0;
  const answer = completeArc(world, id, arc, { onProgress: () => ++reports > PATIENCE });
  if (answer.status === "complete" || answer.status === "invalid") return [];
  const row = arc.beats.findIndex((beat) => beat.id === answer.beat);
  const place = `arcs.${id}${row < 0 ? "" : `.beats[${row}]`}`;
  const cards = answer.status === "impossible" ? answer.cards : [];
  const about = { arc: id, ids: cards.length > 0 ? cards : [answer.beat ?? arc.beats[0].id] };
  if (answer.status === "impossible")
    return [{ severity: "error", place, about, message: `It cannot be completed. ${answer.reason}` }];
  const reason =
    reports > PATIENCE
      ? "No completion was found in the time that a check takes. Complete goes on for longer."
      : answer.reason;
  return [
    { severity: "warning", place, about, message: `Undecided: it may have a dead end. ${reason}`, sort: "undecided" },
  ];
}

/** What no route reaches, where the arc is too intricate for a quick review to say. */
function lateWarningsIn(project: Project, world: World, id: Id, arc: Arc): SlowProblem[] {
  const isChangedElsewhere = factsChangedBeside(project, world, id);
  const quick = branches(arc)
    ? (reviews.get(flowOf(world, id, arc)) ?? reviewArc(world, id, arc, isChangedElsewhere))
    : undefined;
  if (!quick?.isPartial) return [];
  const { beats } = reviewArc(world, id, arc, isChangedElsewhere, true);
  return arc.beats.flatMap((beat, row) => {
    const { warnings = [], ofWays = [] } = beats.get(beat.id) ?? {};
    const told = quick.beats.get(beat.id);
    const warning = (field: string, { message, way }: WayWarning): SlowProblem => ({
      severity: "warning",
      place: `arcs.${id}.beats[${row}]${field}`,
      message,
      about: { arc: id, ids: [beat.id], ...(way !== undefined && { way }) },
    });
    return [
      ...warnings.filter((message) => !told?.warnings.includes(message)).map((message) => warning("", { message })),
      ...ofWays.filter((own) => !told?.ofWays.some(({ way }) => way === own.way)).map((own) => warning(".exits", own)),
    ];
  });
}

const hasErrors = ({ problems }: World): boolean => problems.some(({ severity }) => severity === "error");

/** It may take seconds. */
export const checkReach = (project: Project, world: World): SlowProblem[] =>
  hasErrors(world) ? [] : storiesOf(project).flatMap(([id, arc]) => lateWarningsIn(project, world, id, arc));

/** A gap that no events can fill is an error. This searches, so it may take seconds too. */
export function checkDeadEnds(project: Project, world: World): SlowProblem[] {
  if (hasErrors(world)) return [];
  return storiesOf(project).flatMap(([id, arc]) => {
    const kept = known.get(arc);
    const problems = kept?.world === world ? kept.problems : deadEndsIn(world, id, arc);
    known.set(arc, { world, problems });
    return problems;
  });
}
