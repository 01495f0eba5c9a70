import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useChecks } from "../jobs/checks";
import { useOfStory } from "../jobs/story";

/** Marks an arc that reads approximate facts, and names them. */
export function ArcNote(): ReactNode {
  const place = `arcs.${useOfStory(({ id }) => id)}`;
  const message = useChecks(({ notes }) => notes.find((note) => note.place === place)?.message);
  return (
    message && (
      <p className="note arc-note" role="note" aria-label="Approximate">
        <Hourglass size={13} aria-hidden />
        <span className="grow">
          <strong>Approximate.</strong> {message}
        </span>
      </p>
    )
  );
}
