import { CircleX, Ellipsis, LoaderCircle, X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { arcsInOrder } from "../../engine/model/arcs";
import { biomesOf, USUAL_GENERATION } from "../../engine/model/generation";
import { commands } from "../commands/commands";
import { openPlace } from "../commands/navigation";
import { useProject } from "../document/derived";
import { IconButton, Segments, Select, TextField } from "../forms/fields";
import { faultInNumber, readNumber } from "../forms/typed-values";
import { generate, stopGenerating, useGeneration } from "../jobs/generation";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { type Part, Split } from "../ui/split";
import { type GenerateView, showGenerateView, useView } from "../view/view";
import { Details } from "./details";
import { GrammarView } from "./grammar-view";
import { WorldMap } from "./map";
import { placeName } from "./places";
import { Rules } from "./rules";
import { Statistics, StatisticsControls } from "./statistics";
import { Templates } from "./templates";
import "./generate.css";

const Scene = lazy(async () => ({ default: (await import("./scene")).Scene }));

const VIEWS: [GenerateView, string][] = [
  ["map", "Map"],
  ["scene", "3D"],
  ["grammar", "Grammar"],
  ["rules", "History"],
  ["quests", "Quests"],
  ["statistics", "Statistics"],
];

const LARGEST_SEED = 2 ** 32 - 1;

const beside = (content: ReactNode): Part[] => [
  { name: "world", least: 480, content },
  { name: "details", size: "26%", least: 320, content: <Details /> },
];
const MAP = beside(<WorldMap />);
const SCENE = beside(
  <Suspense>
    <Scene />
  </Suspense>,
);

const reseed = (typed: string): void => void generate({ type: "regenerate", settings: { seed: readNumber(typed) } });

function WorldControls(): ReactNode {
  const project = useProject();
  const { seed, first } = { ...USUAL_GENERATION, ...project.generation };
  const templates = arcsInOrder(project).filter(([, { template }]) => template);
  return (
    biomesOf(project).length > 0 && (
      <>
        <CommandButton command={commands.grow} look="outlined" />
        <CommandButton command={commands.regenerate} look="plain" />
        <span className="muted caption">Seed</span>
        <TextField
          label="Seed"
          className="seed"
          inputMode="numeric"
          value={`${seed}`} // Undo would apply what is typed, which starts a generation.
          data-undoes={undefined}
          check={(typed) => faultInNumber(typed, { least: 0, most: LARGEST_SEED, isWhole: true })}
          onChange={reseed}
        />
        <CommandButton command={commands.reseed} />
        {templates.length > 0 && (
          <>
            <span className="muted caption">Story first</span>
            <Select
              label="Story first"
              value={first}
              options={[[undefined, "Any quest"], ...templates.map(([id, { label }]) => [id, label] as const)]}
              onChange={(next) => void generate({ type: "regenerate", settings: { first: next } })}
            />
          </>
        )}
      </>
    )
  );
}

function Progress(): ReactNode {
  const { jobs, progress } = useGeneration();
  return (
    <div className="row grow generating" role="status" aria-label="Generating">
      {jobs.some(({ type }) => type !== "deepen") && (
        <>
          <LoaderCircle size={15} className="spin" aria-hidden />
          <span className="clip">{progress ? `${progress.done} of ${progress.of} areas` : "Generating"}</span>
          <button className="button outlined" onClick={stopGenerating}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}

function Refusal(): ReactNode {
  const fault = useGeneration((generation) => generation.fault);
  const project = useProject();
  return (
    fault && (
      <div className="row refusal" role="alert">
        <CircleX size={15} className="mark-error" aria-hidden />
        <p className="grow">
          <strong>Nothing was generated.</strong>{" "}
          {fault.place && (
            <button className="way" onClick={() => openPlace(fault.place)}>
              {placeName(project, fault.place)}:
            </button>
          )}{" "}
          {fault.reason}
        </p>
        <IconButton label="Dismiss" onClick={() => useGeneration.setState({ fault: undefined })}>
          <X size={14} aria-hidden />
        </IconButton>
      </div>
    )
  );
}

export function Generate(): ReactNode {
  const view = useView(({ generateView }) => generateView);
  const isOfWorld = view === "map" || view === "scene";
  function show(next: GenerateView): void {
    if (isOfWorld && (next === "map" || next === "scene")) useView.setState({ generateView: next });
    else if (next !== view) showGenerateView(next);
  }
  return (
    <div className="pane">
      <div className="bar views-bar">
        <Segments label="Views of generating" value={view} options={VIEWS} onChange={show} />
        {isOfWorld && <WorldControls />}
        {view === "statistics" && <StatisticsControls />}
        <Progress />
        <CommandMenu
          groups={[
            [commands.importGrammar, commands.exportGrammar],
            [commands.importFacts, commands.exportFacts],
            [commands.clearMap],
          ]}
        >
          <button className="button icon" aria-label="Import, export and clear">
            <Ellipsis size={16} aria-hidden />
          </button>
        </CommandMenu>
      </div>
      <Refusal />
      <div className="workspace" key={view}>
        {isOfWorld && <Split id="generated" orientation="horizontal" parts={view === "map" ? MAP : SCENE} />}
        {view === "grammar" && <GrammarView />}
        {view === "rules" && <Rules />}
        {view === "quests" && <Templates />}
        {view === "statistics" && <Statistics />}
      </div>
    </div>
  );
}
