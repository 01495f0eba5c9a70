import { FileText, FolderOpen, Plus, SunMoon, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { unsaved, useSaveStatus } from "../storage/autosave";
import { removeProject, type StoredProject, storedProjects } from "../../workers/database";
import { chooseFile, listSamples, openSample, openStored, type Sample } from "../storage/projects";
import { reportFailure } from "../store/notices";
import { toggleTheme } from "../store/theme";
import { Modal } from "../ui/modal";
import { NewWorld } from "./new-world";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function RecentProjects(): ReactNode {
  const [stored, setStored] = useState<StoredProject[]>();
  const [doomed, setDoomed] = useState<StoredProject>();
  const status = useSaveStatus((save) => save.status);
  useEffect(() => void storedProjects().then(setStored, () => setStored([])), [status]);
  const inMemory = [...unsaved].map(([key, { name }]): StoredProject => ({ key, name, savedAt: 0 }));
  const projects = [...inMemory, ...(stored ?? []).filter(({ key }) => !unsaved.has(key))];

  async function remove({ key }: StoredProject): Promise<void> {
    setDoomed(undefined);
    unsaved.delete(key);
    await removeProject(key).catch((error: unknown) => reportFailure("The project could not be deleted", error));
    setStored(await storedProjects().catch(() => []));
  }

  return (
    <section aria-labelledby="recent">
      <h2 className="eyebrow" id="recent">
        Recent projects
      </h2>
      {stored && projects.length === 0 && (
        <p className="muted">Projects that you open are saved in this browser, and listed here.</p>
      )}
      <ul className="recents">
        {projects.map((project) => (
          <li key={project.key}>
            <button className="row grow" onClick={() => void openStored(project.key)}>
              <FileText size={16} aria-hidden />
              <strong className="grow clip">{project.name}</strong>
              <span className="muted">{project.savedAt > 0 ? WHEN.format(project.savedAt) : "Not saved"}</span>
            </button>
            <button className="button icon" aria-label={`Delete ${project.name}`} onClick={() => setDoomed(project)}>
              <Trash size={15} aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Modal title={`Delete “${doomed.name}”?`} onClose={() => setDoomed(undefined)}>
          <p>It will be removed from this browser for good. Files that you saved from it are not touched.</p>
          <div className="actions">
            <button className="button outlined" onClick={() => setDoomed(undefined)}>
              Keep it
            </button>
            <button className="button primary" onClick={() => void remove(doomed)}>
              Delete
            </button>
          </div>
        </Modal>
      )}
    </section>
  );
}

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
        <button className="button outlined" onClick={chooseFile}>
          <FolderOpen size={16} aria-hidden /> Open a project or PDDL…
        </button>
        <button className="button icon" aria-label="Switch between light and dark" onClick={toggleTheme}>
          <SunMoon size={16} aria-hidden />
        </button>
      </header>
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
      <RecentProjects />
      {isStarting && <NewWorld onClose={() => setStarting(false)} />}
    </main>
  );
}
