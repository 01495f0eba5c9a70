/** What the dialogs of the printed storyboard and of the video share. */
import { reportFailure } from "../store/notices";
import { openDialog } from "../store/view";
import { WorkerStopped } from "../store/worker-link";

export const close = (): void => openDialog(undefined);

export const failing =
  (title: string) =>
  (error: unknown): void => {
    if (error instanceof WorkerStopped) return;
    close();
    reportFailure(title, error);
  };
