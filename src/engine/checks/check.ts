import { checkDetail } from "./detail";
import { capitalise } from "../logic/describe";
import type { World } from "../logic/world";
import { arcsInOrder } from "../model/arcs";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { reviewArc } from "../story/review";
import { checkEvents } from "./events";
import { checkLife } from "./life";
import { checkPlay } from "./play";
import { checkScene } from "./scene";

/** Everything wrong with a project. Gaps that Complete may fill are warnings. */
export function checkProject(project: Project, world: World): Problem[] {
  const problems = [
    ...world.problems,
    ...checkScene(project, world),
    ...checkEvents(world),
    ...checkDetail(project, world),
    ...checkLife(project, world),
    ...checkPlay(project, world),
  ];
  for (const [id, arc] of arcsInOrder(project)) {
    const review = reviewArc(world, id, arc);
    const error = (place: string, message: string): unknown => problems.push({ severity: "error", place, message });
    const warn = (place: string, message: string): unknown => problems.push({ severity: "warning", place, message });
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
