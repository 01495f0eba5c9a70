import { type ReactNode, useEffect } from "react";
import { Segments } from "../forms/fields";
import { Clock, RunButtons } from "../stage/clock";
import { LanguagePicker } from "../stage/language-picker";
import { type Part, Split } from "../ui/split";
import { type GameView, useView } from "../view/view";
import { Analysis, AnalysisStatus } from "./analysis";
import { keepAnalysing } from "./analyst";
import { Debugger } from "./debugger";
import { keepPlaying, startGame, useGame } from "./game";
import { PlaytestControls, Playtests } from "./playtests";
import { SaveButtons } from "./saves";
import { DoSomething, Scene } from "./scene";
import { StoryMap } from "./story-map";
import { StoryTree } from "./story-tree";
import "./play.css";

const VIEWS: [GameView, string][] = [
  ["play", "Play"],
  ["map", "Map"],
  ["tree", "Tree"],
  ["analysis", "Analysis"],
  ["playtests", "Playtests"],
];

const COLUMNS: Part[] = [
  { name: "game", least: 480, content: <Scene /> },
  { name: "debugger", size: "26%", least: 300, content: <Debugger /> },
];

/** The game goes on for as long as these are shown. */
function GameControls(): ReactNode {
  const world = useGame(({ playbook }) => playbook?.world);
  useEffect(keepPlaying, []);
  return (
    <>
      <RunButtons onRestart={() => void startGame({ type: "new" })} />
      <Clock />
      <LanguagePicker />
      {world?.player !== undefined && <DoSomething world={world} />}
      <SaveButtons />
    </>
  );
}

export function Play(): ReactNode {
  const view = useView(({ gameView }) => gameView);
  const isAnalysed = view === "map" || view === "analysis";
  useEffect(() => (isAnalysed ? keepAnalysing() : undefined), [isAnalysed]);
  return (
    <div className="pane">
      <div className="bar views-bar">
        <Segments
          label="Views of the game"
          value={view}
          options={VIEWS}
          onChange={(gameView) => useView.setState({ gameView })}
        />
        {view === "analysis" ? <AnalysisStatus /> : view === "playtests" ? <PlaytestControls /> : <GameControls />}
      </div>
      <div className="workspace" key={view}>
        {view === "play" && <Split id="play" orientation="horizontal" parts={COLUMNS} />}
        {view === "map" && <StoryMap />}
        {view === "tree" && <StoryTree />}
        {view === "analysis" && <Analysis />}
        {view === "playtests" && <Playtests />}
      </div>
    </div>
  );
}
