import { create } from "zustand";

interface Notices {
  /** A passing remark. */
  toast?: { text: string };
  /** Something that went wrong, which stays until it is dismissed. */
  failure?: { title: string; text: string };
}

const TOAST_MS = 5000;

export const useNotices = create<Notices>(() => ({}));

export function toast(text: string): void {
  const shown = { text };
  useNotices.setState({ toast: shown });
  setTimeout(() => useNotices.getState().toast === shown && useNotices.setState({ toast: undefined }), TOAST_MS);
}

export function reportFailure(title: string, cause: unknown): void {
  useNotices.setState({ failure: { title, text: cause instanceof Error ? cause.message : String(cause) } });
}
