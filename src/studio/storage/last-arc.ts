/** A project opens on the arc that was last shown in it, unless its address names one. */
import { useDocument } from "../document/document";
import { preferences } from "../view/preferences";
import { showArc, useView } from "../view/view";

const keyFor = (project: string): string => `beatwright.arc.${project}`;

function remember(): void {
  const { key } = useDocument.getState();
  const { arc } = useView.getState();
  if (key !== undefined && arc !== "") preferences.setItem(keyFor(key), arc);
}

export function rememberArcs(): void {
  useDocument.subscribe(({ key }, before) => {
    if (key === undefined || key === before.key) return;
    if (useView.getState().arc === "") showArc(preferences.getItem(keyFor(key)) ?? "");
    else remember();
  });
  // Later, since a project that is being opened resets the view while the last one is still open.
  useView.subscribe(({ arc }, before) => arc !== before.arc && queueMicrotask(remember));
}
