import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { files, useReading } from "../storage/files";
import { chooseFile, stopOpening, useOpening } from "../storage/projects";
import { Modal } from "../ui/modal";

export function Opening(): ReactNode {
  const { waiting, notes } = useOpening();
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
          <button className="button primary" onClick={chooseFile}>
            Choose the {waiting.lacks}…
          </button>
        </div>
      </Modal>
    );
  }
  return (
    notes && (
      <Modal title="Imported, with notes" className="wide" onClose={stopOpening}>
        <ul className="import-notes" tabIndex={0}>
          {notes.map((note, i) => (
            <li key={i}>{note}</li>
          ))}
        </ul>
        <div className="actions">
          <button className="button primary" autoFocus onClick={stopOpening}>
            OK
          </button>
        </div>
      </Modal>
    )
  );
}
