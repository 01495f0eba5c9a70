import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { desiresOf } from "../../../engine/model/desires";
import { inherited } from "../../../engine/model/kinds";
import { lifeOptionsOf } from "../../../engine/model/life-options";
import { LIMITS } from "../../../engine/model/limits";
import { setLife, setPopulation } from "../../commands/viewing";
import { useProject } from "../../document/derived";
import { Line, NumberField, Section } from "../../forms/fields";
import { showLens } from "../../view/view";
import { HourLine } from "../pages/lighting";

/** `built` is how many people have a routine, before the world is repeated. */
function RoutineSettings({ built }: { built: number }): ReactNode {
  const { population, reach, spread } = lifeOptionsOf(useProject());
  return (
    <>
      <Line label="People">
        <NumberField
          label="Population"
          value={population ?? built}
          least={1}
          most={LIMITS.population}
          step={100}
          isWhole
          onChange={(next) => setPopulation(next, built)}
        />
        <span className="muted">The world is repeated</span>
      </Line>
      <HourLine caption="Starts at" label="Time of day at the start" />
      <Line label="Reach">
        <NumberField
          label="How far people notice what is on offer"
          unit="m"
          value={reach}
          least={1}
          step={10}
          onChange={(next) => setLife({ reach: next })}
        />
        <span className="muted">How far people look</span>
      </Line>
      <Line label="Spread">
        <NumberField
          label="How far each person's hours are moved"
          unit="min"
          value={spread}
          least={0}
          most={720}
          step={5}
          onChange={(next) => setLife({ spread: next })}
        />
        <span className="muted">How unpunctual they are</span>
      </Line>
    </>
  );
}

/** What is edited when nothing is selected. */
export function SettingsPage(): ReactNode {
  const project = useProject();
  const built = Object.values(project.objects).filter(
    ({ kind }) => inherited(project.kinds, kind, "character") && desiresOf(project.kinds, kind).length > 0,
  ).length;
  return (
    <>
      <div className="bar page-bar">
        <h2>All of daily life</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <p>
            A <b>routine</b> gives a kind of character a day, which affordances serve. A character with <b>goals</b>{" "}
            plans its way to them.
          </p>
        </div>
        <Section title="Routines">
          {built === 0 && <p className="muted">Nobody has a routine yet. Add one with the plus.</p>}
          {(built > 0 || project.life) && <RoutineSettings built={built} />}
          {built > 0 && (
            <button className="button add" onClick={() => showLens("people")}>
              <Play size={14} aria-hidden /> Watch them in Play
            </button>
          )}
        </Section>
      </div>
    </>
  );
}
