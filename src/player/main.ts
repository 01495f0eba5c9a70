/** Plays the story that is in the page. An HTML export is this script and a project. */
import { playbookOf } from "../engine/interaction/playbook";
import { oneTown } from "../engine/life/options";
import { viewingOf } from "../engine/lod/observability";
import { compileWorld } from "../engine/logic/compile";
import { capitalise } from "../engine/logic/describe";
import { lookup, rows } from "../engine/model/ids";
import type { Point, Project } from "../engine/model/project";
import type { Order } from "../engine/play/inputs";
import { type Offer, offersOf, promptsOf } from "../engine/play/offers";
import { Playthrough } from "../engine/play/playthrough";
import type { SavedGame } from "../engine/play/saved-game";
import { restoreGame, saveGame } from "../engine/play/saving";
import { background } from "../engine/simulation/background";
import { type Frame, frameOf, pointOf } from "../engine/simulation/frame";
import { placeAt } from "../engine/space/space";
import { translated } from "../engine/writing/translation";
import { navigatorFor } from "../navigation/nav-meshes";
import { subjectsOf } from "../scenery/director";
import { onModelLoaded, takeModelsFrom } from "../scenery/models";
import { button, chooser, element, fill, layOut, page } from "./page";
import { View } from "./view";

/** A hidden tab must not make the story leap ahead. */
const LONGEST_STEP_MS = 250;
/** In pixels. A drag that turns the camera is no click. */
const CLICK_SLACK = 5;
const MOST_OFFERS = 40;

const story: { project: Project; language?: string } = JSON.parse(document.getElementById("story")?.textContent ?? "");
const { project } = story;
const clock = { isRunning: false, hasBegun: false, speed: 1, last: 0, isStale: true };
let offers: Offer[] = [];

function load(saved?: SavedGame): Playthrough {
  const edition = translated(project, story.language);
  const world = compileWorld(edition);
  const isWide = world.player !== undefined && world.space.places.some(({ area }) => area.tile);
  const options = {
    ...viewingOf(project, world.space),
    detail: isWide ? "auto" : "full",
    background,
    life: oneTown(project),
    navigator: navigatorFor(world),
  } as const;
  return saved
    ? restoreGame(playbookOf(edition, world), saved, options).game
    : new Playthrough(playbookOf(edition, world), options);
}

let game = load();

function run(isRunning: boolean): void {
  Object.assign(clock, { isRunning, hasBegun: true });
  pause.textContent = isRunning ? "Pause" : "Play";
}

function give(order: Order): void {
  offers = [];
  game.send(order);
  run(true);
}

function restart(): void {
  game = load();
  offers = [];
  run(true);
}

function speak(language: string): void {
  story.language = language || undefined;
  game = load(saveGame(game));
  offers = [];
}

function everything(): Offer[] {
  const walks = game.playbook.world.space.places.map(({ area, centre }): Offer => ({
    label: `→ ${capitalise(area.label)}`,
    order: { type: "walk", to: centre },
  }));
  return [...offersOf(game), ...walks.slice(0, MOST_OFFERS)];
}

/** What stands in front of the picture: the title, or how the story came out. */
function curtainFor({ standing, playbook }: Playthrough): { title: string; text?: string }[] {
  if (!clock.hasBegun) return [{ title: project.name, text: project.description }];
  if (standing.type === "stuck") return [{ title: "The story is stuck", text: standing.reason }];
  if (standing.type === "lull")
    return playbook.triggered.every(({ id }) => game.director.spent.has(id)) ? [{ title: "The end" }] : [];
  const ending = standing.type === "ended" ? lookup(playbook.endings, standing.ending) : undefined;
  return standing.type === "ended" ? [{ title: ending?.label ?? "The end", text: ending?.text }] : [];
}

function subjectsIn(frame: Frame): Point[] {
  const { world } = game.playbook;
  const { avatar } = game;
  const actors = avatar?.errand
    ? []
    : subjectsOf(world, frame, frame.running.at(0)?.performers ?? []).map(({ point }) => point);
  const anyone = avatar?.who ?? (frame.time === 0 ? world.entities.findIndex(({ character }) => character) : -1);
  return actors.length > 0 || anyone < 0 ? actors : [pointOf(frame, anyone)].filter((point) => point !== undefined);
}

function show(seconds: number): void {
  const frame = frameOf(game.simulation);
  const { world } = game.playbook;
  view?.draw(world, frame, subjectsIn(frame), project.lighting, seconds);
  const spoken = view
    ? []
    : frame.speech.map(({ entity, text }) => `${capitalise(world.entities[entity].label)}: ${text}`);
  const captions = clock.hasBegun ? [...frame.running.map(({ caption }) => capitalise(caption)), ...spoken] : [];
  fill(page.captions, captions, (text) => element("p", { dir: "auto" }, text));
  fill(page.bubbles, view ? frame.speech : [], ({ text }) => element("p", { dir: "auto" }, text));
  for (const [i, { entity }] of view ? frame.speech.entries() : []) {
    const [left, top] = view?.above(pointOf(frame, entity) ?? [0, 0]) ?? [];
    page.bubbles.children[i].setAttribute("style", `left: ${left}px; top: ${top}px`);
  }
  const offered = ({ label, order }: Offer): HTMLElement => button(label, () => give(order));
  fill(page.prompts, clock.hasBegun ? promptsOf(game).flatMap((prompt) => prompt.offers) : [], offered);
  fill(page.offers, offers, offered);
  fill(page.curtain, curtainFor(game), ({ title, text = "" }) =>
    element(
      "div",
      { dir: "auto" },
      element("h2", {}, title),
      element("p", {}, text),
      clock.hasBegun ? button("Play again", restart, "primary") : button("Begin", () => run(true), "primary"),
    ),
  );
}

function tick(now: number): void {
  const ms = Math.min(LONGEST_STEP_MS, now - clock.last);
  const isMoving = clock.isRunning && curtainFor(game).length === 0;
  if (isMoving) game.advanceTo(game.time + Math.round(ms * clock.speed));
  if (isMoving || clock.isStale) show(ms / 1000);
  Object.assign(clock, { last: now, isStale: false });
  requestAnimationFrame(tick);
}

function point(click: MouseEvent): void {
  const { world } = game.playbook;
  const { entity, ground } = view?.pick(click) ?? {};
  if (world.player === undefined || Math.hypot(click.x - pressed[0], click.y - pressed[1]) > CLICK_SLACK) return;
  offers = entity === undefined ? [] : offersOf(game, entity);
  if (offers.length === 0 && ground && (world.space.places.length === 0 || placeAt(world.space, ground) !== undefined))
    give({ type: "walk", to: ground });
}

function openView(): View | undefined {
  try {
    return new View(page.canvas);
  } catch {
    // Without WebGL, it is still played in words.
    return undefined;
  }
}

const redraw = (): unknown => (clock.isStale = true);
const pause = button("Play", () => run(!clock.isRunning));
const languages = rows(project.languages ?? {}).map(([id, { label }]): [string, string] => [id, label]);
let pressed: Point = [0, 0];

layOut();
takeModelsFrom(() => project.assets);
onModelLoaded(redraw);
const view = openView();
page.bar.append(
  element("h1", { dir: "auto" }, project.name),
  ...(game.avatar ? [button("Do something…", () => (offers = offers.length > 0 ? [] : everything()))] : []),
  ...(languages.length > 0
    ? [chooser("Language", [["", "As written"], ...languages], story.language ?? "", speak)]
    : []),
  chooser(
    "Speed",
    ["1", "2", "4", "8"].map((speed) => [speed, `${speed}×`]),
    "1",
    (speed) => (clock.speed = Number(speed)),
  ),
  pause,
  button("Restart", restart),
);
page.canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = [x, y]));
page.canvas.addEventListener("click", point);
for (const type of ["click", "change", "pointermove", "wheel", "resize"]) addEventListener(type, redraw);
requestAnimationFrame(tick);
