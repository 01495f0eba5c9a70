import { Clapperboard, Ellipsis } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Levels } from "../../../engine/detail/levels";
import { addEventFor } from "../../../engine/editing/actions";
import { sentenceOf } from "../../../engine/logic/describe";
import type { Role } from "../../../engine/model/project";
import { make, setFields } from "../../commands/row-edits";
import { currentProject } from "../../document/derived";
import { Conditions } from "../../forms/conditions";
import { Check, Line, NumberField, Section, Select, TextField } from "../../forms/fields";
import { withPlaceholders } from "../../forms/fitting";
import { IconPicker } from "../../forms/icon-picker";
import { LevelLine, LevelPicker } from "../../forms/level-picker";
import { Optional } from "../../forms/optional";
import { NameField, Page } from "../../forms/page";
import { Roles } from "../../forms/roles";
import { Flyout } from "../../ui/flyout";
import { Amounts } from "./amounts";
import { InDailyLife } from "./in-daily-life";
import { OnTheBoard, UsualLines } from "./in-stories";
import { type OpenAction, useField } from "./open-action";
import { Outcome } from "./outcome";
import { ReasonsAndWitnesses } from "./reasons-and-witnesses";

function RoleOptions({
  role,
  edit,
  isEvent,
}: {
  role: Role;
  isEvent: boolean;
  edit: (fields: Partial<Role>) => void;
}): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger
        className="button icon small"
        aria-label="More about the role"
        data-set={Boolean(role.shared ?? role.acts ?? role.agrees ?? role.label ?? role.level)}
      >
        <Ellipsis size={14} aria-hidden />
      </Popover.Trigger>
      <Flyout label="More about the role" className="section role-options">
        <Optional feature="levels of detail">
          <Line label="Exists at">
            <LevelPicker
              value={role.level}
              least={new Levels(currentProject()).ofKind(role.kind)}
              onChange={(level) => edit({ level })}
            />
          </Line>
        </Optional>
        {!isEvent && (
          <Check
            label="Shared"
            hint="In daily life, any number of people can use it at once."
            value={role.shared}
            onChange={(shared) => edit({ shared: shared || undefined })}
          />
        )}
        {isEvent && (
          <>
            <Line label="On cards">
              <TextField
                label="Label on cards"
                placeholder={role.id}
                value={role.label}
                onChange={(label) => edit({ label: label || undefined })}
              />
            </Line>
            <Check
              label="Shared"
              hint="It is not made busy, like a room or a crowd."
              value={role.shared}
              onChange={(shared) => edit({ shared: shared || undefined })}
            />
            <Check
              label="Does the deed"
              hint="Without this, the first role does."
              value={role.acts}
              onChange={(acts) => edit({ acts: acts || undefined })}
            />
          </>
        )}
        {isEvent && (
          <Check
            label="Must agree"
            hint="They need a reason too, as a seller does in a sale."
            value={role.agrees}
            onChange={(agrees) => edit({ agrees: agrees || undefined })}
          />
        )}
      </Flyout>
    </Popover.Root>
  );
}

interface Props {
  open: OpenAction;
}

function Head({ open: { row } }: Props): ReactNode {
  const isEvent = row.table === "events";
  const label = useField(row, "label") ?? "";
  const icon = useField(row, "icon");
  const duration = useField(row, "duration") ?? (isEvent ? 3 : 0);
  return (
    <div className="section">
      <div className="row">
        {isEvent && (
          <IconPicker value={icon} onChange={(next) => setFields({ ...row, table: "events" }, { icon: next })} />
        )}
        <NameField row={row} value={label} onChange={(next) => setFields(row, { label: next })} />
        <NumberField
          label="Duration"
          unit="s"
          value={duration}
          least={0}
          step={0.5}
          onChange={(next) => setFields(row, { duration: next })}
        />
      </div>
      <LevelLine row={row} />
    </div>
  );
}

function SentenceField({ open: { row, context } }: Props): ReactNode {
  const label = useField(row, "label") ?? "";
  const sentence = useField(row, "sentence");
  const set = (text: string): void => setFields(row, { sentence: text || undefined });
  return (
    <Line label="Sentence">
      <TextField
        label="Sentence"
        title="A role's name stands for whoever plays it"
        placeholder={sentenceOf({ event: { label, roles: context.names } })}
        value={sentence}
        onChange={(typed) =>
          set(withPlaceholders(typed, [...context.names.map(({ id }) => id), ...Object.keys(context.amounts ?? {})]))
        }
      />
    </Line>
  );
}

function Needs({ open: { row, context } }: Props): ReactNode {
  return (
    <Conditions
      title="Needs"
      adding="Add a need"
      hasLevels
      context={context}
      texts={useField(row, "needs")}
      onChange={(needs) => setFields(row, { needs })}
    />
  );
}

function Effects({ open: { row, context } }: Props): ReactNode {
  return (
    <Conditions
      title="Effects"
      adding="Add an effect"
      hasLevels
      context={{ ...context, isEffect: true }}
      texts={useField(row, "effects")}
      onChange={(effects) => setFields(row, { effects })}
    />
  );
}

function ForThePlayer({ open }: Props): ReactNode {
  const { row, doer } = open;
  const isEvent = row.table === "events";
  const { names } = open.context;
  const byPlayer = useField(row, "byPlayer");
  return (
    <Section title="For the player">
      <Check
        label="The player can do this"
        hint={doer === undefined ? "It needs a role for the player to take." : "Whenever its needs hold."}
        value={byPlayer !== undefined}
        disabled={(byPlayer ?? doer) === undefined}
        onChange={(isOn) => setFields(row, { byPlayer: isOn ? doer : undefined })}
      />
      {byPlayer !== undefined && (
        <Line label="As">
          <Select
            label="The player's role"
            className="grow"
            value={byPlayer}
            options={names.map(({ id }) => [id, `The ${id}`] as const)}
            onChange={(next) => setFields(row, { byPlayer: next })}
          />
        </Line>
      )}
      {byPlayer !== undefined && !isEvent && <SentenceField open={open} />}
    </Section>
  );
}

export function ActionPage({ open }: Props): ReactNode {
  const { row, context } = open;
  const isEvent = row.table === "events";
  return (
    <Page row={row}>
      <Head open={open} />
      <Roles
        owner={row}
        roles={context.names}
        before={(i) => !isEvent && <span className="muted role-part">{["Owner", "User"][i] ?? "With"}</span>}
        after={(role, edit) => <RoleOptions role={role} edit={edit} isEvent={isEvent} />}
      >
        {!isEvent && context.names.length === 1 && (
          <p className="muted">With one role it is reflexive: its owner is its user.</p>
        )}
        {isEvent && <SentenceField open={open} />}
      </Roles>
      {isEvent && (
        <Optional feature="amounts">
          <Amounts event={row.id} />
        </Optional>
      )}
      <Needs open={open} />
      <Effects open={open} />
      {isEvent && (
        <Optional feature="usual lines">
          <UsualLines open={open} />
        </Optional>
      )}
      <Optional feature="motives">
        <ReasonsAndWitnesses open={open} />
      </Optional>
      <Optional feature="the player">
        <ForThePlayer open={open} />
      </Optional>
      {!isEvent && (
        <Optional feature="daily life">
          <InDailyLife open={open} />
        </Optional>
      )}
      {!context.isLife && <Outcome open={open} />}
      {isEvent ? (
        <OnTheBoard open={open} />
      ) : (
        !context.isLife && (
          <Section title="In stories">
            <p className="muted">Stories are made of events, whose trees use affordances.</p>
            <div>
              <button
                className="button outlined"
                onClick={() => make("New event", (project) => addEventFor(project, row.id), false)}
              >
                <Clapperboard size={15} aria-hidden /> Make an event of it
              </button>
            </div>
          </Section>
        )
      )}
    </Page>
  );
}
