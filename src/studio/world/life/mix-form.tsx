import { Ban, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ambientEvent, ambientIdeas, setWeight } from "../../../engine/editing/groups";
import { whyNotAmbient } from "../../../engine/logic/mixes";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import { LIMITS } from "../../../engine/model/limits";
import type { StoryEvent } from "../../../engine/model/project";
import { addRow } from "../../../engine/model/tables";
import { openRows } from "../../commands/navigation";
import { currentProject, worldOf } from "../../document/derived";
import { useDocument } from "../../document/document";
import { revise } from "../../document/edits";
import { Chooser, type Option } from "../../forms/chooser";
import { IconButton, NumberField, Section } from "../../forms/fields";
import { RowLink } from "../../forms/row-link";
import { Share, sum } from "../../forms/share";
import { NamedIcon } from "../../ui/named-icon";

export function MixForm({ group }: { group: Id }): ReactNode {
  const mix = useDocument(({ project }) => lookup(project.objects, group)?.mix) ?? {};
  const [refusal, setRefusal] = useState<string>();
  const weights = sum(Object.values(mix));

  function weigh(event: Id, weight: number | undefined): void {
    setRefusal(undefined);
    revise("Edit the mix", (project) => setWeight(project, group, event, weight));
  }
  function adopt(event: StoryEvent): Id {
    const { project, id } = addRow(currentProject(), "events", event.label, event);
    setRefusal(undefined);
    revise("New ambient event", () => setWeight(project, group, id, 1));
    return id;
  }
  function options(): Option[] {
    const world = worldOf(currentProject());
    const own = [...world.operators.values()].flatMap((operator): Option[] => {
      const { id, event } = operator;
      const why = whyNotAmbient(world, operator);
      if (Object.hasOwn(mix, id)) return [];
      return [
        why === undefined
          ? {
              label: event.label,
              group: "This world's events",
              icon: () => <NamedIcon name={event.icon} size={15} />,
              choose: () => weigh(id, 1),
            }
          : {
              label: event.label,
              group: "Cannot be ambient",
              icon: () => <Ban size={15} aria-hidden />,
              choose: () => setRefusal(why),
            },
      ];
    });
    const ideas = ambientIdeas(currentProject()).map((event) => ({
      label: event.label,
      group: "Ready-made",
      icon: () => <NamedIcon name={event.icon} size={15} />,
      choose: () => void adopt(event),
    }));
    const [fitting, refused] = [true, false].map((fits) =>
      own.filter((option) => (option.group !== "Cannot be ambient") === fits),
    );
    return [...fitting, ...ideas, ...refused];
  }
  const invent = (label: string): Option[] => [
    {
      label: `New event “${label}”`,
      choose: () => openRows([{ table: "events", id: adopt(ambientEvent(currentProject(), label)) }]),
    },
  ];

  return (
    <Section title="What they do">
      {rows(mix).length > 0 && (
        <table className="mix">
          <thead>
            <tr className="muted">
              <th>Event</th>
              <th>Weight</th>
              <th title="Its share of the weights">Share</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {rows(mix).map(([id, weight]) => {
              const label = lookup(currentProject().events, id)?.label ?? id;
              return (
                <tr key={id}>
                  <td>
                    <RowLink row={{ table: "events", id }} note="" />
                  </td>
                  <td>
                    <NumberField
                      label={`Weight of ${label}`}
                      value={weight}
                      least={0}
                      most={LIMITS.cost}
                      onChange={(next) => weigh(id, next)}
                    />
                  </td>
                  <Share part={weight} whole={weights} />
                  <td>
                    <IconButton label={`Remove ${label}`} onClick={() => weigh(id, undefined)}>
                      <X size={14} aria-hidden />
                    </IconButton>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      <Chooser label="Add an event" className="button add" options={options} invent={invent}>
        <Plus size={14} aria-hidden /> Add an event
      </Chooser>
      {refusal !== undefined && (
        <p className="note error" role="alert">
          <Ban size={13} aria-hidden /> {refusal}
        </p>
      )}
    </Section>
  );
}
