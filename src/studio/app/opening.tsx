import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { files, useReading } from "../storage/files";
import { download } from "../storage/pickers";
import { chooseFile, stopOpening, useOpening } from "../storage/projects";
import { useReport } from "../storage/versions";
import { Modal } from "../ui/modal";

export function Opening(): ReactNode {
  const { waiting } = useOpening();
  const { notes, original, remedy } = useReport();
  const dismiss = (): void => useReport.setState({}, true);
  const reading = useReading(({ names }) => names);
  if (reading) {
    return (
      <div className="popup reading row" role="status">
        <LoaderCircle size={16} className="spin" aria-hidden /> Reading {reading}…
        <button className="button outlined" onClick={() => files.stop()}>
          Cancel
        </button>
      </div>
    );
  }
  if (waiting) {
    return (
      <Modal title={`Now the PDDL ${waiting.lacks}`} onClose={stopOpening}>
        <p>
          A world takes a domain and a problem. Choose the {waiting.lacks} that goes with “{waiting.files[0].name}”, or
          drop it here.
        </p>
        <div className="actions">
          <button className="button primary" onClick={() => void chooseFile()}>
            Choose the {waiting.lacks}…
          </button>
        </div>
      </Modal>
    );
  }
  return (
    notes && (
      <Modal
        title={original ? "Damaged, and opened as far as it could be" : "Imported, with notes"}
        className="wide"
        onClose={dismiss}
      >
        {original && <p>The original is untouched, and a copy of it is kept under Versions in the project menu.</p>}
        <ul className="import-notes" tabIndex={0}>
          {notes.map((note, i) => (
            <li key={i}>{note}</li>
          ))}
        </ul>
        <div className="actions">
          {original && (
            <button className="button outlined" onClick={() => download(original.name, original)}>
              Download the original
            </button>
          )}
          {remedy && (
            <button className="button outlined" onClick={() => [dismiss(), remedy.run()]}>
              {remedy.label}
            </button>
          )}
          <button className="button primary" autoFocus onClick={dismiss}>
            OK
          </button>
        </div>
      </Modal>
    )
  );
}
