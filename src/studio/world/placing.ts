/** Putting new things in the scene. */
import { addObject, hangDoor, isDoorKind, kindFor } from "../../engine/editing/kinds";
import { addArea, addPassage, type Opening, openingNear, tidy } from "../../engine/editing/layout";
import { TEMPLATES } from "../../engine/editing/library";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Point, Project } from "../../engine/model/project";
import { freeSpot } from "../../engine/space/free-spot";
import { boundsOf, distance } from "../../engine/space/geometry";
import { placeAt } from "../../engine/space/space";
import { make } from "../commands/row-edits";
import { currentProject, spaceOf } from "../document/derived";
import { revise } from "../document/edits";
import type { Cargo, Verdict } from "../ui/drag";
import { toast } from "../view/notices";
import { pick, pickedRows, useView } from "../view/view";

const DOOR_REACH = 1.5;
const NO_BORDER = "A door or a passage goes on a border between two areas. Draw an area on each side first.";

export const openingAt = (point: Point): Opening | undefined =>
  openingNear(spaceOf(currentProject()), point, DOOR_REACH);

/** With `door`, a door is hung in it: of that kind, or of the world's usual one. */
export function placePassage(opening: Opening | undefined, door: boolean | Id): void {
  if (!opening) return toast(NO_BORDER);
  const [existing] =
    rows(currentProject().passages).find(([, passage]) => distance(passage.position, opening.position) < 1) ?? [];
  const needsDoor = door !== false && lookup(currentProject().passages, existing ?? "")?.door === undefined;
  const withDoor = (project: Project, id: Id): Project =>
    needsDoor ? hangDoor(project, id, typeof door === "string" ? door : undefined) : project;
  if (existing !== undefined) {
    revise("Add door", (project) => withDoor(project, existing));
    return pick([{ table: "passages", id: existing }]);
  }
  make(
    door ? "Add door" : "Add passage",
    (project) => {
      const made = addPassage(project, opening);
      return { ...made, project: withDoor(made.project, made.id) };
    },
    false,
  );
}

export function placeArea(outline: Point[], walled: boolean): void {
  useView.setState({ tool: "select" });
  make(walled ? "Draw room" : "Draw outdoor area", (project) => addArea(project, outline, walled));
}

export const rectangle = ([ax, az]: Point, [bx, bz]: Point): Point[] => {
  const { min, max } = boundsOf([
    [ax, az],
    [bx, bz],
  ]);
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
};

/** For the keyboard: a square one, to the east of all the others. */
export function placeAreaBeside(walled: boolean): void {
  const corners = Object.values(currentProject().areas).flatMap(({ outline }) => outline);
  const [x, z] = corners.reduce(
    (best, corner) => (corner[0] > best[0] || (corner[0] === best[0] && corner[1] < best[1]) ? corner : best),
    corners.at(0) ?? [-4, -4],
  );
  placeArea(rectangle([x, z], [x + 8, z + 8]), walled);
}

export function verdictOn({ type, id }: Cargo, point: Point): Verdict {
  const project = currentProject();
  const space = spaceOf(currentProject());
  if (type === "kind" && isDoorKind(project, id))
    return openingAt(point) ? { fits: true, text: "In this wall" } : { fits: false, text: NO_BORDER };
  const area = placeAt(space, point);
  return { fits: true, text: area === undefined ? "Outside every area" : `In ${space.places[area].area.label}` };
}

/** A free spot in the selected area, or beside the selected object, or else in the first area. */
function likelySpot(project: Project): Point {
  const space = spaceOf(project);
  const [chosen] = pickedRows();
  const place = space.places.find(({ id }) => chosen?.table === "areas" && id === chosen.id) ?? space.places.at(0);
  const near =
    (chosen?.table === "objects" && lookup(project.objects, chosen.id)?.position) || (place?.centre ?? [0, 0]);
  const taken = Object.values(project.objects).flatMap(({ position }) => (position ? [position] : []));
  return tidy(freeSpot(space, placeAt(space, near), near, 1.5, Math.PI / 2, taken));
}

export function placeThing({ type, id }: Cargo, point?: Point): void {
  if (type === "kind" && isDoorKind(currentProject(), id)) return placePassage(point && openingAt(point), id);
  const template = TEMPLATES.find(({ label }) => type === "template" && label === id);
  make(
    "Add object",
    (start) => {
      const kind = template ? kindFor(start, template) : { project: start, id };
      return addObject(kind.project, kind.id, point ?? likelySpot(start));
    },
    false,
  );
}
