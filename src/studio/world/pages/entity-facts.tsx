import type { ReactNode } from "react";
import { traitsOf } from "../../../engine/editing/starting-facts";
import { type StartingFact, startingState } from "../../../engine/logic/start";
import { type Id, lookup } from "../../../engine/model/ids";
import { setFields } from "../../commands/row-edits";
import { faultIn } from "../../forms/faults";
import { Section } from "../../forms/fields";
import { startWith, unset } from "../start-with";
import { Adder, StartingStatement, Unreadable, withSubject } from "./starting-statement";
import { useUnmovedSetting } from "./unmoved-setting";

const MOST_SHOWN = 60;

/** Every fact about it that holds at the start, wherever that is written. Where it is follows from its position. */
export function EntityFacts({ id }: { id: Id }): ReactNode {
  const setting = useUnmovedSetting();
  const start = startingState(setting, [], id);
  const entity = setting.entityById.get(id);
  if (!entity) return null;
  const { kind, facts: texts = [] } = entity.object ?? entity.area ?? {};
  const facts = [...setting.predicateById.values()].flatMap((predicate): StartingFact[] => {
    if (predicate === setting.builtIn.location && (entity.area ?? entity.object?.position)) return [];
    const isAboutIt = (args: number[]): boolean =>
      predicate.fact.symmetric ? args[0] === entity.index : args.includes(entity.index);
    const held =
      predicate.domains.length === 1
        ? start.valueAt(predicate, [entity.index]) !== (predicate.range?.initial ?? false)
          ? [[entity.index]]
          : []
        : [...start.rows(predicate)].filter(isAboutIt);
    return held.map((args) => ({
      fact: predicate.id,
      args: args.map((each) => setting.entities[each].id),
      value: start.valueAt(predicate, args),
    }));
  });
  const context = { setting, names: [] };
  const traits = traitsOf(setting.source, kind);
  const sourceOf = ({ fact, args, value }: StartingFact): string | undefined =>
    lookup(
      setting.source.kinds,
      traits.find((trait) => trait.fact === fact && trait.value === value && [id, ...trait.args].join() === args.join())
        ?.kind ?? "",
    )?.label;
  const broken = texts.filter((text) => faultIn(context, withSubject(text, id)));
  return (
    <Section title="At the start">
      {facts.slice(0, MOST_SHOWN).map((fact) => (
        <StartingStatement
          key={`${fact.fact} ${fact.args}`}
          context={context}
          fact={fact}
          given={id}
          note={sourceOf(fact)}
          onChange={(next) =>
            startWith(next?.args === fact.args ? [next] : [unset(setting, fact), ...(next ? [next] : [])])
          }
        />
      ))}
      {facts.length > MOST_SHOWN && (
        <p className="muted">And {facts.length - MOST_SHOWN} more, which are on their facts' pages.</p>
      )}
      <Unreadable
        texts={broken}
        onRemove={(text) =>
          setFields(entity.area ? { table: "areas", id } : { table: "objects", id }, {
            facts: texts.filter((each) => each !== text),
          })
        }
      />
      <Adder context={context} subject={id} kind={kind} known={facts} onAdd={(fact) => startWith([fact])} />
    </Section>
  );
}
