import { FileText, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { StoredProject } from "../../workers/database/open";
import { storedProjects } from "../../workers/database/projects";
import { protect, unsaved, useSaveStatus } from "../storage/autosave";
import { eraseDeleted, markDeleted, openStored } from "../storage/projects";
import { onStorageChange } from "../storage/tabs";
import { ConfirmErasure } from "../ui/confirm-erasure";
import { WHEN } from "../ui/when";
import { reportFailure } from "../view/notices";
import { StorageNote } from "./storage-note";

export const UNPROTECTED =
  "The browser has refused to protect its storage, and may clear it if the disk fills up. Save your work to a file as well.";

export function RecentProjects(): ReactNode {
  const [stored, setStored] = useState<StoredProject[]>();
  const [doomed, setDoomed] = useState<StoredProject>();
  const { status, isProtected } = useSaveStatus();
  const hasAny = Boolean(stored?.length);
  useEffect(() => {
    const list = (): void => void storedProjects().then(setStored, () => setStored([]));
    list();
    return onStorageChange(list);
  }, [status]);
  useEffect(() => void (hasAny && protect()), [hasAny]);
  const inMemory = [...unsaved].map(([key, { store }]): StoredProject => ({
    key,
    name: store.project.name,
    savedAt: 0,
  }));
  const all = [...inMemory, ...(stored ?? []).filter(({ key }) => !unsaved.has(key))];
  const projects = all.filter(({ deletedAt }) => !deletedAt);
  const deleted = all.filter(({ deletedAt }) => deletedAt);

  async function change(edit: Promise<void>): Promise<void> {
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
              onClick={() => void change(markDeleted(key, true))}
            >
              <Trash size={15} aria-hidden />
            </button>
          </li>
        ))}
      </ul>
      {hasAny && isProtected === false && <StorageNote className="muted" />}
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
                  onClick={() => void change(markDeleted(project.key, false))}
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
        <ConfirmErasure
          name={doomed.name}
          onErase={() => void change(eraseDeleted(doomed.key))}
          onClose={() => setDoomed(undefined)}
        >
          It will be removed from this browser, with its versions and saved games. Files on disk are not touched.
        </ConfirmErasure>
      )}
    </section>
  );
}
