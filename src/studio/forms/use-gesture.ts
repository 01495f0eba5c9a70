import { useState } from "react";
import { Gesture } from "../document/gesture";

/** A gesture that lasts until `end`, which a field calls between visits. */
export function useGesture(): { run: (edits: () => unknown) => void; end: () => void } {
  const [gesture] = useState(() => new Gesture());
  return { run: (edits) => gesture.run(edits), end: () => (gesture.latest = undefined) };
}
