export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** How long a canvas takes to move something, or itself. chart/chart.css has it too. */
export const GLIDE_MS = 250;
