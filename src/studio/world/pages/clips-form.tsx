import { type ReactNode, useSyncExternalStore } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { type Look, MOTIONS } from "../../../engine/model/look";
import { guessClip } from "../../../scenery/clip-names";
import { modelOf, onModelLoaded } from "../../../scenery/models";
import { Line, Select } from "../../forms/fields";
import { counted } from "../../ui/counted";

/** Says which of an imported model's clips plays for each motion. */
export function ClipsForm({ look, onChange }: { look: Look; onChange: (clips: Look["clips"]) => void }): ReactNode {
  const names = useSyncExternalStore(onModelLoaded, () => modelOf(look))?.clips.map(({ name }) => name) ?? [];
  if (names.length === 0) return null;
  function set(changes: Look["clips"]): void {
    const chosen = Object.entries({ ...look.clips, ...changes }).filter(([, name]) => name !== undefined);
    onChange(chosen.length > 0 ? Object.fromEntries(chosen) : undefined);
  }
  return (
    <details className="clips">
      <summary>Animations: {counted(names.length, "clip")}</summary>
      <div className="section">
        {MOTIONS.map((motion) => {
          const label = capitalise(motion.replace("-", " "));
          const guess = guessClip(motion, names);
          return (
            <Line key={motion} label={label}>
              <Select<string | undefined>
                label={`Clip for ${label.toLowerCase()}`}
                className="grow"
                value={look.clips?.[motion]}
                options={[
                  [undefined, guess === undefined ? "–" : `${guess}, by its name`],
                  ...(guess === undefined ? [] : [["", "None"] as const]),
                  ...names.map((name) => [name, name] as const),
                ]}
                onChange={(name) => set({ [motion]: name })}
              />
            </Line>
          );
        })}
      </div>
    </details>
  );
}
