/** Keeps the studio for use offline. A new version takes over only when it is asked to, and once every edit is stored. */
import { Workbox } from "workbox-window";
import { create } from "zustand";
import { unsaved, useSaveStatus } from "./autosave";

export const useUpdate = create<{ install?: () => void; isWaiting?: boolean }>(() => ({}));

/** What is being typed in a field that saves when it is left counts as an edit too. */
function onceStored(then: () => void): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (unsaved.size === 0) return then();
  useUpdate.setState({ isWaiting: true });
  const stop = useSaveStatus.subscribe(({ status }) => {
    if (status !== "saved") return;
    stop();
    then();
  });
}

export function keepOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  const keeper = new Workbox("sw.js");
  let isOutdated = false;
  keeper.addEventListener("waiting", () => {
    isOutdated = true;
    useUpdate.setState({ install: () => onceStored(() => keeper.messageSkipWaiting()) });
  });
  // The old version's files go when the new one takes over, whichever tab asked for that.
  keeper.addEventListener(
    "controlling",
    ({ isUpdate }) => (isUpdate === true || isOutdated) && onceStored(() => location.reload()),
  );
  keeper.register().catch(() => undefined);
}
