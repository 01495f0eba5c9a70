import { create } from "zustand";

export type Theme = "light" | "dark";

const KEY = "beatwright.theme";

/** A browser that denies storage throws on the mere mention of it. Preferences then last until the tab closes. */
export const preferences = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
    } catch {
      return;
    }
  },
};

const wantsDark =
  (preferences.getItem(KEY) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";

export const useTheme = create<{ theme: Theme }>(() => ({ theme: wantsDark ? "dark" : "light" }));

document.documentElement.dataset.theme = useTheme.getState().theme;

export function toggleTheme(): void {
  const theme = useTheme.getState().theme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  preferences.setItem(KEY, theme);
  useTheme.setState({ theme });
}
