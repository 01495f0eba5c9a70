import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";

type Entry = [example: string, meaning: string];

const FIRST: Entry[] = [
  ["Ann: Hello.", "a line"],
  ["* Ask", "an option, once"],
  ["+ Ask", "an option, always"],
  ["== Hub", "a label"],
  ["-> Hub", "a jump"],
  ["[if gold > 3]", "a condition"],
  ["~ gold += 1", "an effect"],
  ["-> END Name", "an ending"],
];

const MORE: Entry[] = [
  ["** Ask", "an option in an option"],
  ["+ -> Hub", "when no option is left"],
  ["[else]", "otherwise"],
  ["[once]", "the first time only"],
  ["+ [default]", "the preview takes it"],
  ["+ [after 5]", "taken after 5 s"],
  ["visits(hub)", "times reached"],
  ["{gold}", "a value in a line"],
  ["{Hi|Again?}", "a variation"],
  ["| Ann: Hi.", "or this line instead"],
  ["% [if met]", "a storylet"],
  ["-> Shop ->", "play it, and come back"],
  ["<-", "come back"],
  ["@ event(ann, ?)", "an event"],
  ["& @ event", "at the same time"],
  ["! It rains.", "what happens"],
  ["#angry", "a tag"],
  ["# Act 1", "an act"],
  ["// Why?", "a note"],
  ["\\*", "a sign as it is"],
  ["Tab", "completes, or indents"],
  ["Esc", "leaves the text"],
];

export function SyntaxKey(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const Icon = isOpen ? ChevronDown : ChevronUp;
  return (
    <div className="syntax-key" role="group" aria-label="Key to the syntax">
      <dl>
        {[...FIRST, ...(isOpen ? MORE : [])].map(([example, meaning]) => (
          <div key={example}>
            <dt>
              <code>{example}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <button className="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon size={14} aria-hidden /> {isOpen ? "Less" : "More"}
      </button>
    </div>
  );
}
