/** What was folded in a project stays folded in this browser. */
import { useDocument } from "../document/document";
import { preferences } from "../view/preferences";
import { useView } from "../view/view";

const keyFor = (project: string): string => `beatwright.folds.${project}`;

function remember(): void {
  const { key } = useDocument.getState();
  if (key !== undefined) preferences.setItem(keyFor(key), useView.getState().folded.join("\n"));
}

export function rememberFolds(): void {
  useDocument.subscribe(({ key }, before) => {
    const known = key === undefined || key === before.key ? undefined : preferences.getItem(keyFor(key));
    if (known) useView.setState({ folded: known.split("\n") });
  });
  // Later, since a project that is being opened resets the view while the last one is still open.
  useView.subscribe(({ folded }, before) => folded !== before.folded && queueMicrotask(remember));
}
