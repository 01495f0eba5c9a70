import { create } from "zustand";

/** The guided first story belongs to one project, and lasts until it is skipped or the tab is closed. */
export const useGuide = create<{ project?: string }>(() => ({}));

export const endGuide = (): void => useGuide.setState({}, true);
