import { ArrowUp, CircleX, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Levels } from "../../engine/detail/levels";
import { capitalise } from "../../engine/logic/describe";
import { describeWant } from "../../engine/logic/describe-wants";
import { markedLevel, unmarked, withMark } from "../../engine/logic/level-mark";
import { tryParsing } from "../../engine/logic/parse";
import { printCondition } from "../../engine/logic/print";
import { SELF } from "../../engine/logic/wants";
import { currentProject } from "../document/derived";
import { Clause } from "./clause";
import { faultIn } from "./faults";
import { IconButton, Section, Segments } from "./fields";
import { type Context, nameIn } from "./fitting";
import { LevelPicker } from "./level-picker";
import { Optional } from "./optional";
import { StatementPicker } from "./statement";

const CodeEditor = lazy(async () => ({ default: (await import("./code-editor")).CodeEditor }));

interface Props {
  title: string;
  /** What the button that adds one says. */
  adding: string;
  context: Context;
  /** What stands above the list, and below it. */
  before?: ReactNode;
  children?: ReactNode;
}

const typedLines = (typed: string): string[] =>
  typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** A list of needs or effects, put together from pickers or typed. */
export function Conditions({
  title,
  adding,
  context,
  texts = [],
  onChange,
  hasLevels = false,
  isRanked = false,
  before,
  children,
}: Props & {
  texts: string[] | undefined;
  hasLevels?: boolean;
  /** Their order matters, and can be changed. */
  isRanked?: boolean;
  onChange: (texts: string[]) => void;
}): ReactNode {
  const [isText, setText] = useState(false);
  const put = (i: number, text: string | undefined): void =>
    onChange(texts.toSpliced(i, 1, ...(text === undefined ? [] : [text])));
  function noteOn(text: string, i: number): ReactNode {
    const fault = faultIn(context, text);
    return (
      fault && (
        <p key={i} className="note error" role="status">
          <CircleX size={13} aria-hidden /> {fault.message}
        </p>
      )
    );
  }
  return (
    <Section
      title={title}
      aside={
        <Segments
          label={`How to edit: ${title}`}
          value={isText}
          options={[
            [false, "Pickers"],
            [true, "Text"],
          ]}
          onChange={setText}
        />
      }
    >
      {before}
      {isText ? (
        <Suspense>
          <CodeEditor
            context={context}
            label={title}
            text={texts.map((text) => text.replace(/\s*\n\s*/g, " ")).join("\n")}
            onChange={(typed) => onChange(typedLines(typed))}
            notes={(typed) => typedLines(typed).map(noteOn)}
          />
        </Suspense>
      ) : (
        <>
          {texts.map((text, i) => {
            const condition = tryParsing(text);
            return (
              <div key={i} className={isRanked ? "condition ranked" : "condition"}>
                {condition ? (
                  <Clause
                    context={context}
                    condition={condition}
                    onChange={(next) => put(i, next && withMark(printCondition(next), markedLevel(text)))}
                  />
                ) : (
                  <div className="clause">
                    <button type="button" className="grow" title="Edit it as text" onClick={() => setText(true)}>
                      {context.isWant && !faultIn(context, text) ? (
                        capitalise(describeWant(context.setting, text, nameIn(context, SELF)))
                      ) : (
                        <code>{text}</code>
                      )}
                    </button>
                    <IconButton label="Remove" onClick={() => put(i, undefined)}>
                      <X size={14} aria-hidden />
                    </IconButton>
                  </div>
                )}
                {isRanked && i > 0 && (
                  <IconButton
                    label="Make it stronger"
                    onClick={() => onChange(texts.toSpliced(i - 1, 2, text, texts[i - 1]))}
                  >
                    <ArrowUp size={14} aria-hidden />
                  </IconButton>
                )}
                {hasLevels && condition && (
                  <Optional feature="levels of detail">
                    <LevelPicker
                      isShort
                      value={markedLevel(text)}
                      least={new Levels(currentProject()).ofStatement(unmarked(text), context.names)}
                      onChange={(level = 1) => put(i, withMark(text, level))}
                    />
                  </Optional>
                )}
                {noteOn(text, i)}
              </div>
            );
          })}
          <StatementPicker
            context={context}
            label={adding}
            onPick={(statement) => onChange([...texts, printCondition(statement)])}
          />
        </>
      )}
      {children}
    </Section>
  );
}

function linesOf(text: string): string[] {
  const parsed = tryParsing(text);
  if (parsed?.op === "and") return parsed.parts.map(printCondition);
  return text.trim() === "" ? [] : parsed ? [text] : text.split(/\s*\nand /);
}

/** Lines that cannot be read yet keep their line breaks, so that they come apart again as they were typed. */
function joinLines(lines: string[]): string {
  const parts = lines.flatMap((line) => tryParsing(line) ?? []);
  return parts.length < lines.length || lines.length < 2 ? lines.join("\nand ") : printCondition({ op: "and", parts });
}

/** One condition, edited as the list of what it joins with "and". An empty list is the empty text. */
export function SingleCondition({
  text = "",
  onChange,
  ...props
}: Props & { text: string | undefined; onChange: (text: string) => void }): ReactNode {
  return <Conditions {...props} texts={linesOf(text)} onChange={(lines) => onChange(joinLines(lines))} />;
}
