/** What is shown while nobody is chosen. */
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { lookup } from "../../../engine/model/ids";
import { lifeOptionsOf } from "../../../engine/model/life-options";
import { setPopulation } from "../../commands/viewing";
import { useProject } from "../../document/derived";
import { useDocument } from "../../document/document";
import { Section, Select } from "../../forms/fields";
import { useTopLevel } from "../../forms/level-picker";
import { useIsPlayed } from "../../run/hooks";
import { useRun } from "../../run/run";
import { Trouble } from "../../stage/run-notes";
import { counted } from "../../ui/counted";
import { pick } from "../../view/view";
import { Settings } from "../levels/settings";
import { useCensus } from "./census";

const POPULATIONS = [1000, 10_000, 100_000];

export function Population(): ReactNode {
  const built = useRun(({ loaded }) => loaded?.people.length ?? 0);
  const population = useDocument(({ project }) => lifeOptionsOf(project).population);
  const sizes = [...new Set([...POPULATIONS, ...(population ? [population] : [])])].sort((a, b) => a - b);
  return (
    built > 0 && (
      <Select
        label="How many people"
        className="population"
        value={population}
        options={[
          [undefined, `${counted(built, "person", "people")}, as built`],
          ...sizes.map((size) => [size, `${size.toLocaleString("en")} people`] as const),
        ]}
        onChange={(next) => setPopulation(next, built)}
      />
    )
  );
}

function Totals(): ReactNode {
  const { facts } = useProject();
  const totals = useCensus((census) => census.report?.totals);
  const top = useTopLevel();
  const isBehind = useCensus(({ report }) => report?.people.slice(1, top).some((count) => count > 0));
  const shown = Object.entries(totals ?? {}).filter(([id]) => lookup(facts, id) && !facts[id].fixed);
  if (shown.length === 0) return null;
  return (
    <Section title="Numbers, all added up">
      <dl className="totals">
        {shown.map(([id, total]) => (
          <div key={id} title={facts[id].sentence}>
            <dt>{capitalise(id.replaceAll("-", " "))}</dt>
            <dd>
              {isBehind && "≈ "}
              {Math.round(total).toLocaleString("en")}
            </dd>
          </div>
        ))}
      </dl>
      {isBehind && (
        <p className="muted">≈ A task that is under way at a coarse level adds its share only when it ends.</p>
      )}
    </Section>
  );
}

export function Troubles(): ReactNode {
  const troubles = useCensus((census) => census.report?.troubles) ?? [];
  return troubles.map((text) => <Trouble key={text}>{text}</Trouble>);
}

export function Overview(): ReactNode {
  const isPlayed = useIsPlayed();
  const built = useRun(({ loaded }) => loaded?.people.length);
  return (
    <>
      <div className="bar page-bar">
        <h2>The whole town</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <p className="muted">
            {built === 0
              ? "Nobody here has a daily life yet. Give a kind of character a routine, and let affordances serve its intentions."
              : isPlayed
                ? "Choose a person to see their mind. What is near the player is simulated most closely."
                : "Click a person to see their mind. Drag the observer, or double-click the ground, to look closely somewhere else."}
          </p>
          <button className="button add" onClick={() => pick([], "routines")}>
            <Pencil size={14} aria-hidden /> Edit the routines in World
          </button>
        </div>
        <Totals />
        <Settings />
      </div>
    </>
  );
}
