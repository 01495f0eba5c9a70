/** The run as a game: what it reports, and the player's orders. */
import type { Remote } from "comlink";
import { useEffect, useEffectEvent, useState } from "react";
import { create } from "zustand";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import type { Order } from "../../engine/play/inputs";
import type { Offer } from "../../engine/play/offers";
import type { GameReport } from "../../workers/run/game-report";
import type { Beginning } from "../../workers/run/run";
import type { SimulatorApi } from "../../workers/simulation.worker";
import { askSimulator, keepAsking } from "../run/asking";
import { usePlayback } from "../run/playback";
import { catchUp, goOn, startRun, useRun } from "../run/run";
import { showLens } from "../view/view";

interface Game {
  /** None while the run is no game. */
  report?: GameReport;
  /** What the player has pointed at. */
  aimed?: Id;
}

const REPORT_MS = 120;
const INSPECTION_MS = 200;

export const useGame = create<Game>(() => ({}));

/** The load that the report is of. */
let reported = -1;

useRun.subscribe(({ starts }, before) => starts !== before.starts && useGame.setState({}, true));

async function ask(): Promise<void> {
  const { loads, subject } = useRun.getState();
  if (subject?.told.type !== "game") return;
  const known = reported === loads ? useGame.getState().report?.version : undefined;
  const report = await askSimulator((remote) => remote.gameReport(known));
  if (!report) return;
  reported = loads;
  useGame.setState({ report });
}

/** Keeps asking until the returned function is called. */
export function followGame(): () => void {
  const stops = [
    keepAsking(REPORT_MS, ask),
    useRun.subscribe(({ loads }, before) => loads !== before.loads && void ask()),
  ];
  return () => stops.forEach((stop) => stop());
}

export function openInPlay(from: Beginning): void {
  void startRun(from);
  showLens("game");
}

/** An order also sets a paused game going. */
export function give(order: Order): void {
  useGame.setState({ aimed: undefined });
  void catchUp();
  void askSimulator((remote) => remote.order(order));
  if (usePlayback.getState().phase !== "playing") goOn();
}

/** The interactions that can be had now: all of them, or those with one thing. Undefined until they are known. */
export function useOffers(about?: Id): Offer[] | undefined {
  const report = useGame((game) => game.report);
  const [offers, setOffers] = useState<Offer[]>();
  useEffect(() => {
    let isWanted = true;
    void askSimulator((remote) => remote.offers(about)).then((found) => isWanted && found && setOffers(found));
    return () => void (isWanted = false);
  }, [about, report]);
  return offers;
}

/** Something of the game that is asked for again as it goes on, and only while it is on screen. */
export function useInspection<T>(inspect: (remote: Remote<SimulatorApi>) => Promise<T | undefined>): T | undefined {
  const loads = useRun((run) => run.loads);
  const [answer, setAnswer] = useState<T>();
  const question = useEffectEvent(inspect);
  useEffect(() => {
    const keep = (next: T | undefined): void => setAnswer((known) => (isEqual(known, next) ? known : next));
    return keepAsking(INSPECTION_MS, () => askSimulator((remote) => question(remote)).then(keep));
  }, [loads]);
  return answer;
}
