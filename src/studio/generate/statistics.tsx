/** What the rules come to over many seeds. */
import { proxy } from "comlink";
import { ChartBar, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { Survey } from "../../engine/generation/survey";
import { GENERATION_PARTS } from "../../engine/logic/world";
import type { Id, Table } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Project } from "../../engine/model/project";
import type { TableName } from "../../engine/model/tables";
import type { Fault } from "../../workers/generator.worker";
import { openRows, openSymbol } from "../commands/navigation";
import { currentProject, useProject } from "../document/derived";
import { useDocument } from "../document/document";
import { NumberField, Section } from "../forms/fields";
import { RowName } from "../forms/row-link";
import { generatesAlike, newGenerator, useGeneration } from "../jobs/generation";
import { WorkerStopped } from "../jobs/worker-link";
import { counted } from "../ui/counted";
import { reportFailure } from "../view/notices";
import { showGenerateView } from "../view/view";

interface Surveying {
  seeds: number;
  areas: number;
  done?: number;
  found?: Survey & { project: Project; areas: number };
}

const useSurvey = create<Surveying>(() => ({ seeds: 40, areas: 10 }));
const surveyor = newGenerator();

useDocument.subscribe(({ key }, before) => {
  if (key === before.key) return;
  surveyor.stop();
  useSurvey.setState({ found: undefined });
});

async function run(): Promise<void> {
  const project = currentProject();
  const { seeds, areas } = useSurvey.getState();
  const report = (done: number): unknown => useSurvey.getState().done !== undefined && useSurvey.setState({ done });
  useSurvey.setState({ done: 0 });
  try {
    const found = await surveyor.call<Survey | Fault>((remote) =>
      remote.survey(surveyor.updateFor(GENERATION_PARTS), seeds, areas, proxy(report)),
    );
    useGeneration.setState({ fault: "reason" in found ? found : undefined });
    if ("seeds" in found) useSurvey.setState({ found: { ...found, project, areas } });
  } catch (error) {
    if (!(error instanceof WorkerStopped)) reportFailure("The survey failed, and your world is unchanged", error);
  } finally {
    useSurvey.setState({ done: undefined });
  }
}

export function StatisticsControls(): ReactNode {
  const { seeds, areas, done } = useSurvey();
  return done === undefined ? (
    <>
      <button className="button primary" onClick={() => void run()}>
        <ChartBar size={15} aria-hidden /> Survey
      </button>
      <span className="muted caption">Seeds</span>
      <NumberField
        label="Seeds"
        value={seeds}
        least={1}
        most={100_000}
        step={10}
        isWhole
        onChange={(next) => useSurvey.setState({ seeds: next })}
      />
      <span className="muted caption">Areas in each</span>
      <NumberField
        label="Areas in each"
        value={areas}
        least={1}
        most={LIMITS.generatedAreas}
        isWhole
        onChange={(next) => useSurvey.setState({ areas: next })}
      />
    </>
  ) : (
    <div className="row" role="status">
      <LoaderCircle size={15} className="spin" aria-hidden />
      <progress max={seeds} value={done} aria-label="Seeds surveyed" />
      {done} of {counted(seeds, "seed")}
      <button className="button outlined" onClick={() => surveyor.stop()}>
        Cancel
      </button>
    </div>
  );
}

interface HistogramProps {
  title: string;
  table: TableName;
  counts: Table<number>;
  onOpen: (id: Id) => void;
}

/** What never came up is first, and then the commonest. */
function Histogram({ title, table, counts, onOpen }: HistogramProps): ReactNode {
  const entries = Object.entries(counts).sort(([, a], [, b]) => Math.sign(a) - Math.sign(b) || b - a);
  const most = Math.max(1, ...Object.values(counts));
  return (
    <Section title={title}>
      <div className="links">
        {entries.map(([id, count]) => (
          <button key={id} className="library-item link histogram-row" onClick={() => onOpen(id)}>
            <RowName row={{ table, id }} />
            <span className="row bar-track">
              {count > 0 ? (
                <>
                  <i style={{ width: `${(count / most) * 78}%` }} /> {count.toLocaleString("en")}
                </>
              ) : (
                <>
                  <TriangleAlert size={13} className="mark-warning" aria-hidden /> Never
                </>
              )}
            </span>
          </button>
        ))}
        {entries.length === 0 && <p className="muted">There are none.</p>}
      </div>
    </Section>
  );
}

function Report({ found }: Required<Pick<Surveying, "found">>): ReactNode {
  const { seeds, areas, biomes, quests, rules, project } = found;
  const isStale = !generatesAlike(useProject(), project);
  const never = (counts: Table<number>, noun: string, what: string): string => {
    const count = Object.values(counts).filter((each) => each === 0).length;
    return count > 0 ? `${counted(count, noun)} never ${what}` : `every ${noun} ${what}`;
  };
  return (
    <div className="scroll survey">
      <div className="section" role="status">
        <h2>
          {counted(seeds, "seed")} of {counted(areas, "area")}: {never(biomes, "biome", "appeared")},{" "}
          {never(quests, "template", "came up")}, {never(rules, "rule", "fired")}
        </h2>
        {isStale && <p className="note need">The project has changed since.</p>}
      </div>
      <div className="section">
        <Histogram title="Biomes" table="kinds" counts={biomes} onOpen={openSymbol} />
        <Histogram
          title="Quests"
          table="arcs"
          counts={quests}
          onOpen={(id) => showGenerateView("quests", [{ table: "arcs", id }])}
        />
      </div>
      <Histogram title="Rules" table="history" counts={rules} onOpen={(id) => openRows([{ table: "history", id }])} />
    </div>
  );
}

export function Statistics(): ReactNode {
  const found = useSurvey((survey) => survey.found);
  return (
    <section className="pane" aria-label="Statistics">
      {found ? (
        <Report found={found} />
      ) : (
        <div className="empty">
          <ChartBar aria-hidden />
          <strong>See what the rules come to</strong>
          <p>
            Survey generates many worlds, and counts their biomes, quests and rules. It shows which never come up. Your
            own world stays as it is.
          </p>
        </div>
      )}
    </section>
  );
}
