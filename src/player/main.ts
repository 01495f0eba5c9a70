/** Plays the story that is in the page. An HTML export is this script and a project. */
import { viewingOf } from "../engine/detail/observability";
import { playbookOf } from "../engine/interaction/playbook";
import { compileWorld } from "../engine/logic/compile";
import { capitalise } from "../engine/logic/describe";
import { rows } from "../engine/model/ids";
import type { Point, Project } from "../engine/model/project";
import { STOCK_WORDS, type StockKey, stockWord } from "../engine/model/stock-words";
import type { Order } from "../engine/play/inputs";
import { type Offer, offersOf, promptsOf } from "../engine/play/offers";
import { Playthrough } from "../engine/play/playthrough";
import type { SavedGame } from "../engine/play/saved-game";
import { restoreGame, saveGame } from "../engine/play/saving";
import { background } from "../engine/simulation/background";
import { type Frame, frameOf, pointOf } from "../engine/simulation/frame";
import { placeAt } from "../engine/space/space";
import { endingCalled } from "../engine/writing/endings";
import { localeOf } from "../engine/writing/language";
import { translated } from "../engine/writing/translation";
import { directionOf } from "../engine/writing/writing-systems";
import { navigatorFor } from "../navigation/nav-meshes";
import { subjectsOf } from "../scenery/director";
import { onModelLoaded, takeModelsFrom } from "../scenery/models";
import { button, chooser, element, fill, layOut, localise, page, speechLayer, words } from "./page";
import { View } from "./view";

/** A hidden tab must not make the story leap ahead. */
const LONGEST_STEP_MS = 250;
/** In pixels. A drag that turns the camera is no click. */
const CLICK_SLACK = 5;
const MOST_OFFERS = 40;
const REFUSAL_MS = 4000;

const story: { project: Project; language?: string } = JSON.parse(document.getElementById("story")?.textContent ?? "");
const { project } = story;
const clock = { isRunning: false, hasBegun: false, speed: 1, last: 0, isStale: true };
let offers: Offer[] = [];
/** The project in the language that is being played. */
let edition = translated(project, story.language);

const stock = (key: StockKey): string => stockWord(edition.play, key);

function load(saved?: SavedGame): Playthrough {
  const world = compileWorld(edition);
  const isWide = world.player !== undefined && world.space.places.some(({ area }) => area.tile);
  const options = {
    ...viewingOf(project, world.space),
    detail: isWide ? "auto" : "full",
    background,

    navigator: navigatorFor(world),
  } as const;
  return saved
    ? restoreGame(playbookOf(edition, world), saved, options).game
    : new Playthrough(playbookOf(edition, world), options);
}

let game = load();

const hasEnded = (): boolean => game.board.ending !== undefined;

function run(isRunning: boolean): void {
  Object.assign(clock, { isRunning, hasBegun: true });
  pause.textContent = stock(isRunning ? "pause" : "play");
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
  edition = translated(project, story.language);
  game = load(saveGame(game));
  offers = [];
  showBar();
  page.bar.querySelector("select")?.focus();
}

function everything(): Offer[] {
  const walks = game.playbook.world.space.places.map(({ area, centre }): Offer => ({
    label: `${directionOf(area.label) === "rtl" ? "←" : "→"} ${capitalise(area.label, edition.writtenIn)}`,
    order: { type: "walk", to: centre },
  }));
  return [...offersOf(game), ...walks.slice(0, MOST_OFFERS)];
}

/** What stands in front of the picture: the title, or how the story came out. */
function curtainFor({ standing, playbook }: Playthrough): { title: string; text?: string; action: string }[] {
  if (!clock.hasBegun) return [{ title: edition.name, text: edition.description, action: stock("begin") }];
  const action = stock("play-again");
  if (standing.type === "stuck") {
    // The reason is put together in English, so it goes only under an English heading.
    const title = stock("stuck");
    return [{ title, text: title === STOCK_WORDS.stuck ? standing.reason : undefined, action }];
  }
  if (standing.type === "ended") {
    const { label, text } = endingCalled(playbook.endings, standing.ending);
    return [{ title: label, text, action }];
  }
  const isOver = standing.type === "lull" && playbook.triggered.every(({ id }) => game.board.spent.has(id));
  return isOver ? [{ title: stock("the-end"), action }] : [];
}

function subjectsIn(frame: Frame): Point[] {
  const { world } = game.playbook;
  const { player } = game;
  const actors = player?.errand
    ? []
    : subjectsOf(world, frame, frame.running.at(0)?.performers ?? []).map(({ point }) => point);
  const anyone = player?.who ?? (frame.time === 0 ? world.entities.findIndex(({ character }) => character) : -1);
  return actors.length > 0 || anyone < 0 ? actors : [pointOf(frame, anyone)].filter((point) => point !== undefined);
}

/** The line of a refusal that nobody says. Its explanation is for the author. */
function unspokenRefusal(): string[] {
  const { line, speaker, time = 0 } = game.board.journal.entries.findLast(({ type }) => type === "refusal") ?? {};
  return line !== undefined && speaker === undefined && game.time - time < REFUSAL_MS && !hasEnded() ? [line] : [];
}

function show(seconds: number): void {
  const frame = frameOf(game.simulation);
  const { world } = game.playbook;
  view?.draw(world, frame, subjectsIn(frame), project.lighting, seconds);
  const captions = clock.hasBegun
    ? frame.running.flatMap(({ caption }) => capitalise(caption, edition.writtenIn) || [])
    : [];
  fill(page.captions, [...captions, ...unspokenRefusal()], (text) => words("p", text));
  const offered = ({ label, order }: Offer): HTMLElement => button(label, () => give(order));
  fill(page.prompts, clock.hasBegun ? promptsOf(game).flatMap((prompt) => prompt.offers) : [], offered);
  if (hasEnded()) offers = [];
  doSomething.toggleAttribute("disabled", hasEnded());
  fill(page.offers, offers, offered);
  const curtain = curtainFor(game);
  fill(page.curtain, curtain, ({ title, text = "", action }) =>
    element(
      "div",
      {},
      words("h2", title),
      words("p", text),
      button(action, clock.hasBegun ? restart : () => run(true), "primary"),
    ),
  );
  // Last, since it keeps clear of all the rest.
  speechLayer.show({
    speech: curtain.length > 0 ? [] : frame.speech,
    time: frame.time,
    camera: view?.camera,
    whereIs: (entity) => pointOf(frame, entity),
  });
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
  if (world.player === undefined || hasEnded() || Math.hypot(click.x - pressed[0], click.y - pressed[1]) > CLICK_SLACK)
    return;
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

function showBar(): void {
  const languages = rows(project.languages ?? {}).map(([id, { label }]): [string, string] => [id, label]);
  const speeds = ["1", "2", "4", "8"].map((speed): [string, string] => [speed, `${speed}×`]);
  localise(edition, localeOf(project, story.language));
  pause.textContent = stock(clock.isRunning ? "pause" : "play");
  doSomething.textContent = stock("do-something");
  page.bar.replaceChildren(
    element("h1", {}, element("bdi", {}, edition.name)),
    ...(game.player ? [doSomething] : []),
    ...(languages.length > 0
      ? [chooser(stock("language"), [["", stock("as-written")], ...languages], story.language ?? "", speak)]
      : []),
    chooser(stock("speed"), speeds, String(clock.speed), (speed) => (clock.speed = Number(speed))),
    pause,
    button(stock("restart"), restart),
  );
}

const redraw = (): unknown => (clock.isStale = true);
const pause = button("", () => run(!clock.isRunning));
const doSomething = button("", () => (offers = offers.length > 0 ? [] : everything()));
let pressed: Point = [0, 0];

layOut();
takeModelsFrom(() => project.assets);
onModelLoaded(redraw);
const view = openView();
showBar();
page.canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = [x, y]));
page.canvas.addEventListener("click", point);
for (const type of ["click", "change", "pointermove", "wheel", "resize"]) addEventListener(type, redraw);
requestAnimationFrame(tick);
