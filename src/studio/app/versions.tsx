import { Download, History, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Difference } from "../../engine/editing/differences";
import { capitalise } from "../../engine/logic/describe";
import { isBlank } from "../../engine/model/ids";
import type { StoredVersion } from "../../workers/database/open";
import { fileOfVersion, removeVersion, storedVersions } from "../../workers/database/versions";
import { useDocument } from "../document/document";
import { IconButton } from "../forms/fields";
import { oneAtATime } from "../jobs/one-at-a-time";
import { fileNameOf } from "../storage/disk";
import { files } from "../storage/files";
import { download } from "../storage/pickers";
import { replaceWith } from "../storage/take-in";
import { keepVersion } from "../storage/versions";
import { ConfirmErasure } from "../ui/confirm-erasure";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { WHEN } from "../ui/when";
import { reportFailure, toast } from "../view/notices";
import { openDialog } from "../view/view";
import "./versions.css";

const MOST_LISTED = 200;
const close = (): void => openDialog(undefined);
const failing = (error: unknown): void => reportFailure("That did not work, and your project is unchanged", error);

function Differences({ version }: { version: StoredVersion }): ReactNode {
  const [found, setFound] = useState<Difference[] | { error: string }>();
  useEffect(() => {
    fileOfVersion(version)
      .then((file) =>
        files.call<Difference[] | { error: string }>((remote) => remote.compare(file, useDocument.getState().project)),
      )
      .then(setFound, (error: unknown) => setFound({ error: String(error) }));
  }, [version]);
  if (!found || "error" in found) return <p className="muted">{found?.error ?? "Comparing…"}</p>;
  return (
    <>
      <h3>
        {found.length === 0
          ? "It is the same as the project now"
          : `Since then, ${counted(found.length, "thing has", "things have")} changed`}
      </h3>
      {found.slice(0, MOST_LISTED).map(({ noun, label, change, details }, i) => (
        <div key={i} className="difference" data-change={change}>
          <span className="badge">{capitalise(change)}</span> <strong>{capitalise(label)}</strong>{" "}
          <span className="muted">{noun}</span>
          {details.map(({ place, before, after }, j) => (
            <p key={j}>
              <span className="muted">{capitalise(place)}</span> {before && <del>{before}</del>}{" "}
              {after && <ins>{after}</ins>}
            </p>
          ))}
        </div>
      ))}
      {found.length > MOST_LISTED && <p className="muted">And {found.length - MOST_LISTED} more.</p>}
    </>
  );
}

const restore = oneAtATime(async (version: StoredVersion) => {
  await replaceWith(await fileOfVersion(version), "Before restoring");
  close();
  toast("Restored. Undo takes that back.");
});

const keep = oneAtATime(keepVersion);

const save = async (version: StoredVersion): Promise<void> =>
  download(fileNameOf(useDocument.getState().project), await fileOfVersion(version));

export function Versions(): ReactNode {
  const key = useDocument((state) => state.key ?? "");
  const [versions, setVersions] = useState<StoredVersion[]>();
  const [time, setTime] = useState<number>();
  const [doomed, setDoomed] = useState<StoredVersion>();
  const [name, setName] = useState("");
  useEffect(() => void storedVersions(key).then(setVersions, failing), [key]);
  const chosen = versions?.find(({ savedAt }) => savedAt === time) ?? versions?.at(0);
  async function change(edit: Promise<void>): Promise<void> {
    await edit;
    setVersions(await storedVersions(key));
    setTime(undefined);
    setName("");
  }
  return (
    <Modal title="Versions" className="wide" onClose={close}>
      <form onSubmit={(sent) => [sent.preventDefault(), change(keep(name.trim())).catch(failing)]}>
        <div className="row">
          <input
            className="field grow"
            aria-label="The version's name"
            placeholder="A name for the project as it is now"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <button className="button outlined" disabled={isBlank(name)}>
            Keep this version
          </button>
        </div>
      </form>
      {versions?.length === 0 && (
        <p className="muted">None yet. A snapshot is taken before you begin to edit, and then every ten minutes.</p>
      )}
      {chosen && (
        <>
          <div className="versions">
            <ul className="scroll" aria-label="Versions">
              {versions?.map((version) => (
                <li key={version.savedAt}>
                  <button className="hit" aria-current={version === chosen} onClick={() => setTime(version.savedAt)}>
                    {version.name === undefined ? "Snapshot" : <strong>{version.name}</strong>}
                    <small className="muted">{WHEN.format(version.savedAt)}</small>
                  </button>
                </li>
              ))}
            </ul>
            <section className="scroll section" aria-label="What differs" tabIndex={0}>
              <Differences key={chosen.savedAt} version={chosen} />
            </section>
          </div>
          <div className="actions row">
            <IconButton label="Erase this version" onClick={() => setDoomed(chosen)}>
              <Trash size={15} aria-hidden />
            </IconButton>
            <span className="grow" />
            <button className="button outlined" onClick={() => void save(chosen).catch(failing)}>
              <Download size={15} aria-hidden /> Download
            </button>
            <button className="button primary" onClick={() => void restore(chosen).catch(failing)}>
              <History size={15} aria-hidden /> Restore
            </button>
          </div>
        </>
      )}
      {doomed && (
        <ConfirmErasure
          name={doomed.name ?? "Snapshot"}
          onErase={() => void change(removeVersion(doomed)).catch(failing)}
          onClose={() => setDoomed(undefined)}
        >
          This is the version of {WHEN.format(doomed.savedAt)}. Undo cannot bring it back.
        </ConfirmErasure>
      )}
    </Modal>
  );
}
