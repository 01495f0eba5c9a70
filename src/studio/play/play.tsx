/** The one run, and the lenses on it. */
import { type ReactNode, useEffect } from "react";
import { storiesOf } from "../../engine/model/arcs";
import type { Told } from "../../workers/simulation.worker";
import { useProject } from "../document/derived";
import { Segments, Select } from "../forms/fields";
import { keepAnalysing } from "../jobs/analyst";
import { useIsGame } from "../run/hooks";
import { usePlayback } from "../run/playback";
import { showRun, tell, useRun } from "../run/run";
import { LanguagePicker } from "../stage/language-picker";
import { RunTransport } from "../stage/run-transport";
import { type Part, Split } from "../ui/split";
import { type Lens, showLens } from "../view/view";
import { Analysis, AnalysisStatus } from "./analysis";
import { CROWDS } from "./crowds";
import { GAME } from "./debugger";
import { followGame } from "./game";
import { LENSES, useLens } from "./lenses";
import { LEVELS } from "./levels/levels";
import type { Panels } from "./panels";
import { PEOPLE } from "./people/people";
import "./play.css";
import { PlaytestControls, Playtests } from "./playtests";
import { SaveButtons } from "./saves";
import { Scene } from "./scene";
import { StoryMap } from "./story-map";
import { StoryTree } from "./story-tree";

const PANELS: Partial<Record<Lens, Panels>> = { game: GAME, levels: LEVELS, people: PEOPLE, crowds: CROWDS };
const STAGE: Part = { name: "running world", least: 220, content: <Scene /> };

function AroundStage({ lens, panels: { left, below, right } }: { lens: Lens; panels: Panels }): ReactNode {
  const content = <Split id={`${lens}-lens-rows`} orientation="vertical" parts={below ? [STAGE, below] : [STAGE]} />;
  const middle: Part = { name: "middle", least: 480, content };
  return <Split id={`${lens}-lens`} orientation="horizontal" parts={left ? [left, middle, right] : [middle, right]} />;
}

const keyOf = (told: Told): string => (told.type === "arc" ? `arc ${told.id}` : told.type);

function ToldPicker(): ReactNode {
  const told = useRun(({ subject }) => subject?.told);
  const isChosen = useRun(({ chosen }) => chosen !== undefined);
  // An arc with gaps is not played.
  const isUntold = usePlayback(({ schedule }) => schedule?.length === 0) && !isChosen;
  const arcs = storiesOf(useProject()).filter(
    ([id, { beats }]) => beats.length > 0 || (told?.type === "arc" && told.id === id),
  );
  const options: [Told, string][] = [
    [{ type: "game" }, "The game"],
    ...arcs.map(([id, { label }]): [Told, string] => [{ type: "arc", id }, `“${label}” alone`]),
    [{ type: "none" }, "No story"],
  ];
  return (
    told && (
      <Select
        label="What is played"
        className="told"
        value={isUntold ? "none" : keyOf(told)}
        options={options.map(([each, label]) => [keyOf(each), label] as const)}
        onChange={(key) => options.filter(([each]) => keyOf(each) === key).forEach(([each]) => tell(each))}
      />
    )
  );
}

/** The run goes on for as long as these are shown. */
function RunControls({ hasStage }: { hasStage: boolean }): ReactNode {
  const isGame = useIsGame();
  useEffect(() => showRun("play"), []);
  useEffect(followGame, []);
  return (
    <>
      {hasStage ? <span className="grow" /> : <RunTransport />}
      <ToldPicker />
      <LanguagePicker />
      {isGame && <SaveButtons />}
    </>
  );
}

export function Play(): ReactNode {
  const project = useProject();
  const lens = useLens();
  const panels = PANELS[lens];
  const isAnalysed = lens === "map" || lens === "analysis";
  useEffect(() => (isAnalysed ? keepAnalysing() : undefined), [isAnalysed]);
  const options = LENSES.flatMap(([each, label, isOfUse]) =>
    each === lens || isOfUse(project) ? [[each, label] as const] : [],
  );
  return (
    <div className="pane">
      <div className="bar views-bar">
        <Segments label="Lenses" value={lens} options={options} onChange={showLens} />
        {lens === "analysis" ? (
          <AnalysisStatus />
        ) : lens === "playtests" ? (
          <PlaytestControls />
        ) : (
          <RunControls hasStage={panels !== undefined} />
        )}
      </div>
      <div className="workspace">
        {panels && <AroundStage lens={lens} panels={panels} />}
        {lens === "map" && <StoryMap />}
        {lens === "tree" && <StoryTree />}
        {lens === "analysis" && <Analysis />}
        {lens === "playtests" && <Playtests />}
      </div>
    </div>
  );
}
