import { create } from "zustand";
import { preferences } from "./preferences";

const KEY = "beatwright.guide";

/** The guided first story belongs to one project, and lasts until it is skipped or closed, across reloads too. */
export const useGuide = create<{ project?: string }>(() => ({ project: preferences.getItem(KEY) || undefined }));

export function beginGuide(project: string): void {
  preferences.setItem(KEY, project);
  useGuide.setState({ project });
}

export function endGuide(): void {
  preferences.setItem(KEY, "");
  useGuide.setState({}, true);
}
