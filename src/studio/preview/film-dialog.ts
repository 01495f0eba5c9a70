/** What the dialogs of the printed storyboard and of the video share. */
import { WorkerStopped } from "../jobs/worker-link";
import { reportFailure } from "../view/notices";
import { openDialog } from "../view/view";

export const close = (): void => openDialog(undefined);

export const failing =
  (title: string) =>
  (error: unknown): void => {
    if (error instanceof WorkerStopped) return;
    close();
    reportFailure(title, error);
  };
