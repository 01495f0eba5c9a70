import { FolderOpen, GraduationCap, Plus, SunMoon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { chooseFile, listSamples, openSample, type Sample, startGuide } from "../storage/projects";
import { reportFailure } from "../view/notices";
import { toggleTheme } from "../view/theme";
import { NewWorld } from "./new-world";
import { RecentProjects } from "./recent-projects";
import "./start-screen.css";

export function StartScreen(): ReactNode {
  const [samples, setSamples] = useState<Sample[]>([]);
  const [isStarting, setStarting] = useState(false);
  const [opening, setOpening] = useState<Sample>();
  useEffect(
    () =>
      void listSamples().then(setSamples, (error: unknown) => reportFailure("The samples could not be listed", error)),
    [],
  );

  function open(sample: Sample): void {
    if (opening) return;
    setOpening(sample);
    void openSample(sample).then(() => setOpening(undefined));
  }

  return (
    <main className="start">
      <header className="row">
        <img src="icon.svg" alt="" width={44} height={44} />
        <div className="grow">
          <h1>Beatwright</h1>
          <p className="muted">Lay out the moments that matter. The planner fills in the rest.</p>
        </div>
        <button className="button primary" onClick={() => setStarting(true)}>
          <Plus size={16} aria-hidden /> New world
        </button>
        <button className="button outlined" onClick={() => void chooseFile()}>
          <FolderOpen size={16} aria-hidden /> Open a project or PDDL…
        </button>
        <button className="button icon" aria-label="Switch between light and dark" onClick={toggleTheme}>
          <SunMoon size={16} aria-hidden />
        </button>
      </header>
      <RecentProjects />
      <button className="row invitation" onClick={() => void startGuide()}>
        <GraduationCap size={20} aria-hidden />
        <span>
          <strong>New here? Make a first story</strong>{" "}
          <span className="muted">Four steps, and about two minutes.</span>
        </span>
      </button>
      <section aria-labelledby="samples">
        <h2 className="eyebrow" id="samples">
          Start from a sample world
        </h2>
        <div className="samples">
          {samples.map((sample) => (
            <button key={sample.id} className="sample" aria-busy={opening === sample} onClick={() => open(sample)}>
              <img src={`examples/${sample.picture}`} alt="" />
              <strong>{sample.name}</strong>
              <span className="muted">{sample.description}</span>
            </button>
          ))}
        </div>
      </section>
      {isStarting && <NewWorld onClose={() => setStarting(false)} />}
    </main>
  );
}
