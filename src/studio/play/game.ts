/** The game that is being played in the simulation's worker, and what it reports. */
import { useEffect, useState } from "react";
import { create } from "zustand";
import type { Playbook } from "../../engine/interaction/playbook";
import type { Setting } from "../../engine/logic/world";
import type { Id } from "../../engine/model/ids";
import type { Point } from "../../engine/model/project";
import type { Order } from "../../engine/play/inputs";
import type { Offer } from "../../engine/play/offers";
import { pointOf } from "../../engine/simulation/frame";
import type { Beginning, GameReport } from "../../workers/game-run";
import { currentProject, settingOf } from "../document/derived";
import { useDocument } from "../document/document";
import { fogAt, generate } from "../jobs/generation";
import { live, onFrame, resume, simulator, stopPlayback, usePlayback } from "../run/playback";
import { loadGame } from "../run/world-playback";
import { reportFailure, toast } from "../view/notices";
import { useView } from "../view/view";
import { playbookFor } from "./playbook";

interface Game {
  /** What it was begun from, which is behind the document for a moment after an edit. */
  playbook?: Playbook;
  setting?: Setting;
  report?: GameReport;
  /** What the player has pointed at. */
  aimed?: Id;
  isGrowing?: boolean;
}

const REPORT_MS = 120;
const SETTLING_MS = 300;

export const useGame = create<Game>(() => ({}));

let loads = 0;
let spokenIn: Id | undefined;
/** For a game that is asked for while none is showing. */
let wanted: Beginning | undefined;

async function ask(): Promise<void> {
  const load = loads;
  const known = useGame.getState().report?.version;
  // A failure of the worker is reported by whoever asked it for a frame.
  const report = await simulator
    .call<GameReport | undefined>((remote) => remote.gameReport(known))
    .catch(() => undefined);
  if (report && load === loads) useGame.setState({ report });
}

/** Where the world has only grown, what a saved game has lost is no news. */
export async function startGame(from: Beginning, hasGrown = false): Promise<void> {
  loads++;
  if (from.type !== "same") useGame.setState({ playbook: playbookFor(currentProject()), report: undefined });
  useGame.setState({ aimed: undefined, setting: settingOf(currentProject()) });
  spokenIn = useView.getState().language;
  const lost = await loadGame((remote, options) => remote.loadGame(options, from));
  if (lost?.length && !hasGrown) reportFailure("Some of that game is no longer in the story", lost.join(" "));
  if (from.type === "replay") resume();
  await ask();
}

/** Goes to Play, and begins there. */
export function openInPlay(from: Beginning): void {
  wanted = from;
  useView.setState({ gameView: "play" });
}

/** An order also sets a paused game going. */
export function give(order: Order): void {
  useGame.setState({ aimed: undefined });
  simulator.call((remote) => remote.order(order)).catch(() => undefined);
  if (usePlayback.getState().phase !== "playing") resume();
}

/** The interactions that can be had now: all of them, or those with one thing. Undefined until they are known. */
export function useOffers(about?: Id): Offer[] | undefined {
  const version = useGame(({ report }) => report?.version);
  const [offers, setOffers] = useState<Offer[]>();
  useEffect(() => {
    let isWanted = true;
    simulator
      .call((remote) => remote.offers(about))
      .then(
        (found) => isWanted && setOffers(found),
        () => undefined,
      );
    return () => void (isWanted = false);
  }, [about, version]);
  return offers;
}

const isCurrent = (): boolean => useGame.getState().playbook === playbookFor(currentProject());

export function playerPosition(): Point | undefined {
  const { playbook, setting } = useGame.getState();
  const player = playbook?.world.player;
  return player === undefined || live.setting !== setting ? undefined : live.frame && pointOf(live.frame, player);
}

/** Goes on with the game in the world as it now is, and in the language that is now chosen. */
async function carryOver(): Promise<void> {
  const text = await simulator.call((remote) => remote.saveGame()).catch(() => undefined);
  const wasPlaying = usePlayback.getState().phase === "playing";
  if (!text || useView.getState().workspace !== "play") return;
  await startGame({ type: "saved", saved: JSON.parse(text) }, true);
  if (wasPlaying) resume();
}

/** The undefined area that the player is in, while it is being made or if it could not be. */
let entering: string | undefined;

/** The world grows round a player who walks into the fog, and the game is carried over into it. */
async function growAtPlayer(): Promise<void> {
  const position = playerPosition();
  const at = position && fogAt(position);
  if (!at || `${at}` === entering || !isCurrent() || useGame.getState().isGrowing) return;
  entering = `${at}`;
  useGame.setState({ isGrowing: true });
  if (await generate({ type: "enter", at })) {
    await carryOver();
    entering = undefined;
  }
  useGame.setState({ isGrowing: false });
}

function startAfterEdit(): void {
  if (isCurrent() || useGame.getState().isGrowing) return;
  if (usePlayback.getState().seconds > 0) toast("The story has changed, so the game starts again.");
  void startGame({ type: "new" });
}

/** Keeps a game loaded until the returned function is called. */
export function keepPlaying(): () => void {
  let reporting: number | undefined;
  let loading: number | undefined;
  function askSoon(): void {
    reporting ??= window.setTimeout(() => {
      reporting = undefined;
      void ask();
    }, REPORT_MS);
  }
  const stops = [
    onFrame(askSoon),
    useView.subscribe(({ language }, before) => language !== before.language && void carryOver()),
    onFrame(() => void growAtPlayer()),
    useDocument.subscribe(() => {
      clearTimeout(loading);
      loading = window.setTimeout(startAfterEdit, SETTLING_MS);
    }),
    stopPlayback,
    () => [reporting, loading].forEach(clearTimeout),
  ];
  void startGame(wanted ?? { type: isCurrent() && spokenIn === useView.getState().language ? "same" : "new" });
  wanted = entering = undefined;
  return () => stops.forEach((stop) => stop());
}
