import { FileText, ShieldAlert, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { StoredProject } from "../../workers/database/open";
import { eraseProject, setDeleted, storedProjects } from "../../workers/database/projects";
import { protect, unsaved, useSaveStatus } from "../storage/autosave";
import { openStored } from "../storage/projects";
import { reportFailure } from "../store/notices";
import { Modal } from "../ui/modal";
import { WHEN } from "../ui/when";

export const UNPROTECTED =
  "The browser has refused to protect its storage, and may clear it if the disk fills up. Save your work to a file as well.";

export function RecentProjects(): ReactNode {
  const [stored, setStored] = useState<StoredProject[]>();
  const [doomed, setDoomed] = useState<StoredProject>();
  const { status, isProtected } = useSaveStatus();
  const hasAny = Boolean(stored?.length);
  useEffect(() => void storedProjects().then(setStored, () => setStored([])), [status]);
  useEffect(() => void (hasAny && protect()), [hasAny]);
  const inMemory = [...unsaved].map(([key, { name }]): StoredProject => ({ key, name, savedAt: 0 }));
  const all = [...inMemory, ...(stored ?? []).filter(({ key }) => !unsaved.has(key))];
  const projects = all.filter(({ deletedAt }) => !deletedAt);
  const deleted = all.filter(({ deletedAt }) => deletedAt);

  async function change(edit: Promise<void>): Promise<void> {
    setDoomed(undefined);
    await edit.catch((error: unknown) => reportFailure("That did not work", error));
    setStored(await storedProjects().catch(() => []));
  }

  if (all.length === 0) return null;
  return (
    <section aria-labelledby="recent" className="section">
      <h2 className="eyebrow" id="recent">
        Recent projects
      </h2>
      <ul className="recents">
        {projects.map(({ key, name, savedAt }) => (
          <li key={key}>
            <button className="row grow" onClick={() => void openStored(key)}>
              <FileText size={16} aria-hidden />
              <strong className="grow clip">{name}</strong>
              <span className="muted">{savedAt > 0 ? WHEN.format(savedAt) : "Not saved"}</span>
            </button>
            <button
              className="button icon"
              aria-label={`Delete ${name}`}
              disabled={savedAt === 0}
              onClick={() => void change(setDeleted(key, true))}
            >
              <Trash size={15} aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      {hasAny && isProtected === false && (
        <p className="note muted">
          <ShieldAlert size={14} aria-hidden /> {UNPROTECTED}
        </p>
      )}
      {deleted.length > 0 && (
        <details>
          <summary className="muted">Deleted projects ({deleted.length})</summary>
          <ul className="recents">
            {deleted.map((project) => (
              <li key={project.key}>
                <span className="row grow">
                  <span className="grow clip">{project.name}</span>
                  <span className="muted">Deleted {WHEN.format(project.deletedAt)}</span>
                </span>
                <button
                  className="button"
                  aria-label={`Bring back ${project.name}`}
                  onClick={() => void change(setDeleted(project.key, false))}
                >
                  Bring back
                </button>
                <button className="button" aria-label={`Erase ${project.name}`} onClick={() => setDoomed(project)}>
                  Erase…
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
      {doomed && (
        <Modal title={`Erase “${doomed.name}”?`} onClose={() => setDoomed(undefined)}>
          <p>
            It will be removed from this browser for good, with its versions and saved games. Files on disk are not
            touched.
          </p>
          <div className="actions">
            <button className="button outlined" onClick={() => setDoomed(undefined)}>
              Keep it
            </button>
            <button className="button primary" onClick={() => void change(eraseProject(doomed.key))}>
              Erase
            </button>
          </div>
        </Modal>
      )}
    </section>
  );
}
