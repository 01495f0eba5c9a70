/** Tabs tell each other which project has changed in the browser's storage. What changed is read from there. */
const channel = new BroadcastChannel("beatwright");

export const tellOtherTabs = (key: string): void => channel.postMessage(key);

/**
 * Calls with the key that another tab has named, or with none when this tab comes to the front, since nothing tells of
 * storage that the browser has cleared. Returns the function that stops it.
 */
export function onStorageChange(listener: (key?: string) => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  channel.addEventListener("message", ({ data }) => listener(String(data)), { signal });
  addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
  addEventListener("focus", () => listener(), { signal });
  return () => listening.abort();
}
