/** Settings that a project does not use are folded away, behind one button at the foot of their page. */
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useState } from "react";
import { create } from "zustand";
import { useDocument } from "../document/document";
import { type Feature, uses } from "../document/features";
import { useView } from "../view/view";

/** The unused features that have settings on screen, shown or not, by the part that holds them. */
const useUnused = create<{ parts: ReadonlyMap<string, Feature> }>(() => ({ parts: new Map() }));

function setUnused(part: string, feature?: Feature): void {
  const parts = new Map(useUnused.getState().parts);
  if (feature) parts.set(part, feature);
  else parts.delete(part);
  useUnused.setState({ parts });
}

export function Optional({ feature, children }: { feature: Feature; children: ReactNode }): ReactNode {
  const part = useId();
  const isUsed = useDocument(({ project }) => uses(project, feature));
  const showsUnused = useView((view) => view.showsUnused);
  // Taking back its last use must not take a setting from under the pointer.
  const [wasUsed, setWasUsed] = useState(isUsed);
  if (isUsed && !wasUsed) setWasUsed(true);
  useLayoutEffect(() => {
    if (wasUsed) return undefined;
    setUnused(part, feature);
    return () => setUnused(part);
  }, [part, feature, wasUsed]);
  return (wasUsed || showsUnused) && children;
}

export function MoreSettings(): ReactNode {
  const features = useUnused(({ parts }) => [...new Set(parts.values())].sort().join(", "));
  const isOpen = useView((view) => view.showsUnused);
  if (features === "") return null;
  return (
    <button
      type="button"
      className="more-settings"
      title={`This project does not use these yet: ${features}`}
      aria-expanded={isOpen}
      onClick={() => useView.setState({ showsUnused: !isOpen })}
    >
      {isOpen ? <ChevronDown size={14} aria-hidden /> : <ChevronUp size={14} aria-hidden />}
      <strong>More settings</strong> <span className="muted clip">{features}</span>
    </button>
  );
}
