/** An action or a trigger, as an event. */
import { printCondition } from "../../engine/logic/print";
import type { Condition } from "../../engine/logic/syntax";
import { WITNESS } from "../../engine/logic/witnesses";
import type { Role, StoryEvent } from "../../engine/model/project";
import { fail } from "../pddl/expressions";
import { labelOf, wordsOf } from "../pddl/wording";
import { all, partsOf, TRUE } from "./connectives";
import type { Declarations, Term } from "./declarations";
import { parametersIn, parseExpression } from "./parse";
import { isName, splitAt, type Token } from "./tokens";
import type { Context, Translator } from "./translate";

interface Section {
  head: Token;
  bracket?: Token;
  body: Token[];
}

function sectionsOf(block: Token, allowed: string[]): Map<string, Section> {
  const sections = new Map<string, Section>();
  for (const { part } of splitAt(block.inside ?? [], ";")) {
    const head = part.at(0);
    if (!head) continue;
    const bracket = part.at(1)?.inside ? part[1] : undefined;
    const [colon, ...body] = part.slice(bracket ? 2 : 1);
    if (!allowed.includes(head.text) || colon?.text !== ":")
      fail(head, `Expected ${allowed.map((each) => `"${each}:"`).join(" or ")}.`);
    if (sections.has(head.text)) fail(head, `"${head.text}" is given twice.`);
    sections.set(head.text, { head, bracket, body });
  }
  return sections;
}

/** Also answers with how many of its roles are the parameters that a story names. */
export function readEvent(
  [keyword, name, bracket, block, extra]: Token[],
  declared: Declarations,
  translator: Translator,
): [StoryEvent, number] {
  if (!isName(name) || bracket?.text !== "(" || block?.text !== "{" || extra)
    fail(extra ?? keyword, extra ? 'Expected ";" before this.' : `Expected "${keyword.text} name(parameters) { … };".`);
  const isTrigger = keyword.text === "trigger";
  const sections = sectionsOf(block, ["precondition", "effect", ...(isTrigger ? [] : ["consenting", "observing"])]);
  const roles: Role[] = [];
  const names = new Map<string, Term>();
  const fixed: Condition[] = [];
  /** By the id of an entity that is a parameter itself. */
  const standIns = new Map<string, Role>();
  function addRole(wanted: string, kind: string): Role {
    return roles[
      roles.push({
        id: declared.freeName(
          wanted,
          roles.map(({ id }) => id),
        ),
        kind,
      }) - 1
    ];
  }
  function addStandIn({ id, kind }: Term): Role {
    const role = addRole(kind, kind);
    fixed.push({ op: "equal", left: role.id, right: id });
    standIns.set(id, role);
    return role;
  }
  for (const parameter of parametersIn(bracket)) {
    const kind = parameter.type && declared.kindOf(parameter.type);
    if (kind) names.set(parameter.name.text, { id: addRole(parameter.name.text, kind).id, kind });
    else addStandIn(declared.entity(parameter.name));
  }
  const parameters = roles.length;

  const listed = sections.get("consenting")?.body ?? [];
  const agreeing = splitAt((listed.length === 1 && listed[0].inside) || listed, ",").map(
    ({ part: [who, more], end }) => {
      if (!isName(who) || more) fail(more ?? who ?? end ?? keyword, "Expected characters, with commas between them.");
      const term = names.get(who.text) ?? declared.entity(who);
      if (!declared.isA(term.kind, "character")) fail(who, `"${who.text}" is not a character.`);
      return roles.find(({ id }) => id === term.id) ?? standIns.get(term.id) ?? addStandIn(term);
    },
  );
  for (const role of new Set(agreeing)) role[role === agreeing[0] ? "acts" : "agrees"] = true;

  const context: Context = { names, taken: roles.map(({ id }) => id), believers: [] };
  function read(section: string, sort: "condition" | "effect", within = context): Condition {
    const { head, body } = sections.get(section) ?? {};
    return head && body ? translator[sort](parseExpression(body, head), within) : TRUE;
  }
  function seenBy(): string {
    const { head, bracket: own } = sections.get("observing") ?? {};
    const [viewer, other] = own ? parametersIn(own) : [];
    if (head && (!viewer?.type || other)) fail(head, 'Expected "observing(c : character):".');
    const kind = viewer?.type ? declared.kindOf(viewer.type) : "character";
    const inner = {
      ...context,
      names: new Map([...names, [viewer?.name.text ?? "", { id: WITNESS, kind }]]),
      taken: [...context.taken, WITNESS],
    };
    return printCondition(
      all([kind === "character" ? TRUE : { op: "is", term: WITNESS, kind }, read("observing", "condition", inner)]),
    );
  }
  const doer = agreeing.at(0);
  const others = roles
    .filter((role) => role !== doer)
    .map(({ id }) => `{${id}}`)
    .join(", ");
  const event: StoryEvent = {
    label: labelOf(name.text),
    sentence: `${doer ? `{${doer.id}}: ` : ""}${wordsOf(name.text)}${others && ` (${others})`}`,
    roles,
    overlappingRoles: true,
    needs: partsOf("and", all([...fixed, read("precondition", "condition")])).map(printCondition),
    effects: partsOf("and", read("effect", "effect")).map(printCondition),
    ...(!doer && { happens: isTrigger ? "by-itself" : "by-accident" }),
    ...(!isTrigger && { seenBy: seenBy() }),
  };
  return [event, parameters];
}
