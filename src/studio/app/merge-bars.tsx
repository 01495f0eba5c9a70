/** The bars that ask about changes from outside: a file that has changed, and a merge that is not settled. */
import { FileWarning, GitMerge } from "lucide-react";
import type { ReactNode } from "react";
import { useDocument } from "../document/document";
import { mergeFile, overwriteFile, takeFile } from "../storage/disk";
import { useDisk } from "../storage/link";
import { counted } from "../ui/counted";
import { openDialog } from "../view/view";

export function ChangedFile(): ReactNode {
  const { changed, link, written } = useDisk();
  const canMerge = useDocument(
    ({ project }) => changed !== undefined && link?.base !== undefined && project !== written,
  );
  return (
    changed && (
      <aside className="bar changed-file" aria-label="The file on disk">
        <FileWarning size={16} aria-hidden />
        <p className="grow clip" role="alert">
          “{changed.name}” was changed outside the studio{canMerge && ", and you have edited it here"}. Whatever you do
          not keep stays under Versions.
        </p>
        {canMerge && (
          <button className="button primary" onClick={() => void mergeFile()}>
            Merge both
          </button>
        )}
        <button className={`button ${canMerge ? "outlined" : "primary"}`} onClick={() => void takeFile()}>
          Load the file
        </button>
        <button className="button outlined" onClick={() => void overwriteFile()}>
          Overwrite it with mine
        </button>
      </aside>
    )
  );
}

export function OpenConflicts(): ReactNode {
  const conflicts = useDocument(({ project }) => project.conflicts);
  return (
    conflicts && (
      <aside className="bar changed-file" aria-label="The merge">
        <GitMerge size={16} aria-hidden />
        <p className="grow clip" role="status">
          A merge has left {counted(Object.keys(conflicts).length, "conflict")} for you to settle.
        </p>
        <button className="button primary" onClick={() => openDialog("conflicts")}>
          Settle…
        </button>
      </aside>
    )
  );
}
