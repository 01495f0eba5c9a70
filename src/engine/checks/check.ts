import { biomesOf } from "../model/generation";
import { checkConflicts } from "./conflicts";
import { checkDetail } from "./detail";
import { rehearsalOf } from "../generation/rehearsal";
import { compileWorld } from "../logic/compile";
import { capitalise } from "../logic/describe";
import type { World } from "../logic/world";
import { arcsInOrder } from "../model/arcs";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { reviewArc } from "../story/review";
import { checkEvents } from "./events";
import { checkGeneration } from "./generation";
import { checkLife } from "./life";
import { checkPlay } from "./play";
import { checkScene } from "./scene";
import { checkWriting } from "./writing";

const isGenerated = (project: Project): boolean =>
  Object.keys(project.history).length + biomesOf(project).length > 0 ||
  Object.values(project.arcs).some(({ template }) => template);

/** Everything wrong with a project. Gaps that Complete may fill are warnings. */
export function checkProject(project: Project, world: World): Problem[] {
  const problems = [
    ...checkConflicts(project),
    ...world.problems,
    ...checkScene(project, world),
    ...checkEvents(world, isGenerated(project)),
    ...checkDetail(project, world),
    ...checkLife(project, world),
    ...checkPlay(project, world),
    ...checkGeneration(project, world),
    ...checkWriting(project),
  ];
  for (const [id, arc] of arcsInOrder(project)) {
    // A template's gaps are filled anew in each quest, so only its errors count.
    const review = reviewArc(arc.template ? compileWorld(rehearsalOf(project, id)) : world, id, arc);
    const error = (place: string, message: string): unknown => problems.push({ severity: "error", place, message });
    const warn = (place: string, message: string): unknown =>
      arc.template ?? problems.push({ severity: "warning", place, message });
    for (const { beat, place, message } of review.problems) if (beat === "") error(place, message);
    for (const [row, beat] of arc.beats.entries()) {
      const beatPlace = `arcs.${id}.beats[${row}]`;
      const own = beat.until === undefined ? beatPlace : `${beatPlace}.until`;
      for (const message of review.beats.get(beat.id)?.errors ?? []) error(own, message);
      for (const need of review.beats.get(beat.id)?.unmet ?? []) warn(own, `Needs: ${need}.`);
      for (const [column, card] of beat.cards.entries()) {
        const place = `${beatPlace}.cards[${column}]`;
        const { sentence = "", errors = [], unmet = [], hasOpenSlots } = review.cards.get(card.id) ?? {};
        for (const message of errors) error(place, message);
        for (const need of unmet) warn(place, `${capitalise(sentence)}. Needs: ${need}.`);
        if (hasOpenSlots) warn(place, `${capitalise(sentence)}. It has open slots.`);
      }
    }
  }
  return problems;
}
