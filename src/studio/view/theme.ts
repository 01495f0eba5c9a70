import { create } from "zustand";
import { preferences } from "./preferences";

export type Theme = "light" | "dark";

const KEY = "beatwright.theme";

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
