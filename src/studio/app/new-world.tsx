import { type ReactNode, useEffect, useState } from "react";
import { isBlank } from "../../engine/model/ids";
import { Check } from "../forms/fields";
import { listStarterPacks, type StarterPack } from "../storage/files";
import { startProject } from "../storage/projects";
import { Modal } from "../ui/modal";
import { reportFailure } from "../view/notices";

export function useStarterPacks(): StarterPack[] {
  const [packs, setPacks] = useState<StarterPack[]>([]);
  useEffect(
    () =>
      void listStarterPacks().then(setPacks, (error: unknown) =>
        reportFailure("The starter packs could not be listed", error),
      ),
    [],
  );
  return packs;
}

export function NewWorld({ onClose }: { onClose: () => void }): ReactNode {
  const packs = useStarterPacks();
  const [name, setName] = useState("My world");
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const [isStarting, setStarting] = useState(false);
  const isChosen = ({ id, isUsual = false }: StarterPack): boolean => choices[id] ?? isUsual;
  return (
    <Modal title="A new world" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setStarting(true);
          void startProject(
            name.trim(),
            packs.filter(isChosen).map(({ id }) => id),
          ).then(onClose);
        }}
      >
        <input className="field" aria-label="Name" value={name} onChange={({ target }) => setName(target.value)} />
        <p className="muted">
          Starter packs are ordinary kinds, facts and events, which you can change. More can be added at any time.
        </p>
        <div className="pack-list">
          {packs.map((pack) => (
            <Check
              key={pack.id}
              label={pack.name}
              hint={pack.description}
              value={isChosen(pack)}
              onChange={(is) => setChoices({ ...choices, [pack.id]: is })}
            />
          ))}
        </div>
        <div className="actions">
          <button type="button" className="button outlined" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary" disabled={isBlank(name) || isStarting}>
            Create
          </button>
        </div>
      </form>
    </Modal>
  );
}
