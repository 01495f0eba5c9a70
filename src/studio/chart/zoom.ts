/**
 * Zoom changes what a node shows, and never makes its text smaller. A node's face is drawn at the size that it has on the
 * screen, in steps, so that the page is not laid out again for every turn of the wheel. chart.css does that with `--step`.
 */
import { useViewportStore } from "@xyflow/react";

const RATIO = 1.15;

export const MIN_ZOOM = 0.1;
export const MAX_ZOOM = 2.5;
/** From this zoom on, a card has room for its sentence. */
export const SENTENCE_ZOOM = RATIO ** -7;

export type Detail = "shape" | "sentence" | "everything";

const stepAt = (zoom: number): number => RATIO ** Math.floor(Math.log(zoom) / Math.log(RATIO) + 1e-6);

const detailAt = (step: number): Detail => (step < SENTENCE_ZOOM ? "shape" : step < 1 ? "sentence" : "everything");

export const useZoomStep = (): number => useViewportStore(({ transform }) => stepAt(transform[2]));

export const useDetail = (): Detail => useViewportStore(({ transform }) => detailAt(stepAt(transform[2])));
