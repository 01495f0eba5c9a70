import { ShieldAlert, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useSaveStatus } from "../storage/autosave";

/** How far the browser can be trusted to keep what is stored in it. */
export function StorageNote({ className = "" }: { className?: string }): ReactNode {
  const isProtected = useSaveStatus((save) => save.isProtected);
  return isProtected ? (
    <p className={`note ${className}`}>
      <ShieldCheck size={14} aria-hidden /> The browser has agreed never to clear it by itself.
    </p>
  ) : (
    <p className={`note ${className}`}>
      <ShieldAlert size={14} aria-hidden /> The browser has {isProtected === false ? "refused" : "not yet agreed"} to
      protect its storage, and may clear it if the disk fills up. Safari also clears it after seven days without a
      visit. Save your work to a file as well.
    </p>
  );
}
