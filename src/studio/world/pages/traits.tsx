import type { ReactNode } from "react";
import { listWith, traitsOf } from "../../../engine/editing/starting-facts";
import { type StartingFact } from "../../../engine/logic/start";
import { type Id } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { settingOf, useProject } from "../../document/derived";
import { Section } from "../../forms/fields";
import { unset } from "../start-with";
import { Adder, StartingStatement, Unreadable, withSubject } from "./starting-statement";

export function Traits({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = settingOf(project);
  const context = { setting, names: [{ id, kind: id }] };
  const all = traitsOf(project, id);
  const isAlike = (a: StartingFact, b: StartingFact): boolean => a.fact === b.fact && a.args.join() === b.args.join();
  const traits = all.filter((trait, i) => !all.slice(0, i).some((nearer) => isAlike(nearer, trait)));
  const whole = (trait: StartingFact): StartingFact => ({ ...trait, args: [id, ...trait.args] });
  const { traits: texts = [] } = project.kinds[id];
  function put(facts: StartingFact[]): void {
    const inherits = (own: StartingFact): StartingFact["value"] =>
      all.find((trait) => trait.kind !== id && isAlike(trait, own))?.value ?? unset(setting, own).value;
    const own = facts.map((fact) => ({ ...fact, args: fact.args.slice(1) }));
    setFields(
      { table: "kinds", id },
      { traits: own.reduce<string[] | undefined>((list, fact) => listWith(list, fact, inherits(fact)), texts) },
    );
  }
  return (
    <Section title="Traits">
      <p className="muted">Each of its objects starts with these.</p>
      {traits.map((trait) => {
        const fact = whole(trait);
        const isStruckOut = trait.value === false;
        const change = (next: StartingFact | undefined): void =>
          put([
            isStruckOut && !next
              ? { ...fact, value: all.some((other) => other !== trait && isAlike(other, trait) && other.value) }
              : unset(setting, fact),
            ...(next ? [next] : []),
          ]);
        return (
          <StartingStatement
            key={`${trait.fact} ${trait.args}`}
            context={context}
            fact={fact}
            given={id}
            note={trait.kind === id ? undefined : project.kinds[trait.kind].label}
            onChange={change}
          />
        );
      })}
      <Unreadable
        texts={texts.filter((text) => withSubject(text, id) === "")}
        onRemove={(text) => setFields({ table: "kinds", id }, { traits: texts.filter((each) => each !== text) })}
      />
      <Adder context={context} subject={id} kind={id} isTrait known={traits.map(whole)} onAdd={(fact) => put([fact])} />
    </Section>
  );
}
