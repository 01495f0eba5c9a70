import { FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { openFiles } from "../storage/projects";

/** Opens files that are dropped anywhere on the window. */
export function FileDrop(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function on(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    }
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(event.relatedTarget !== null));
    on("drop", (event) => {
      setOver(false);
      const dropped = [...(event.dataTransfer?.files ?? [])];
      const handle = event.dataTransfer?.items[0]?.getAsFileSystemHandle?.();
      void Promise.resolve(handle)
        .catch(() => null)
        .then((found) => openFiles(dropped, found));
    });
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="file-drop">
        <FolderOpen aria-hidden /> Drop a project, or PDDL domains and a problem
      </div>
    )
  );
}
