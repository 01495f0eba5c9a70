import { Braces, CircleX, Mountain, Plus, Trash, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addBiome, faultInSymbol } from "../../engine/editing/generation";
import { renameSymbol } from "../../engine/editing/references";
import { ANY_BIOME } from "../../engine/generation/terrain";
import { biomesOf } from "../../engine/model/generation";
import { type GrammarRule, rulesOf, withRules } from "../../engine/model/grammar-rules";
import { lookup } from "../../engine/model/ids";
import type { Problem } from "../../engine/model/problem";
import type { Project } from "../../engine/model/project";
import { currentProject, useProject } from "../document/derived";
import { revise } from "../document/edits";
import { randomId } from "../document/random-id";
import { Chooser, type Option } from "../forms/chooser";
import { IconButton, Line, Section, TextArea, TextField } from "../forms/fields";
import { RowLink } from "../forms/row-link";
import { useChecks } from "../jobs/checks";
import { matches, SearchField } from "../ui/search-field";
import { askForCaret } from "../view/caret";
import { toast } from "../view/notices";
import { useView } from "../view/view";
import { Editor } from "./editor";
import { SamplePane } from "./samples";

const MOST_LISTED = 400;

const open = (symbol: string | undefined): void => useView.setState({ symbol });

/** Without rules, it deletes the symbol. */
function setRules(label: string, symbol: string, rules?: GrammarRule[]): void {
  revise(label, (project) => withRules(project, [[symbol, rules]]));
}

const isOf = (symbol: string, { place }: Problem): boolean => /^grammar\.([^[,]*)/.exec(place)?.[1] === symbol;

function useSymbol(): string | undefined {
  const { grammar } = useProject();
  const wanted = useView(({ symbol }) => symbol);
  return [wanted, ANY_BIOME, ...Object.keys(grammar ?? {})].find((each) => each !== undefined && lookup(grammar, each));
}

function inventions(name: string): Option[] {
  function addSymbol(): void {
    const fault = faultInSymbol(currentProject(), name);
    if (fault) return toast(fault);
    const id = randomId();
    setRules("New symbol", name, [{ id, text: "" }]);
    open(name);
    askForCaret(`rule ${id}`);
  }
  function biome(): void {
    const { project, id } = addBiome(currentProject(), name);
    revise("New biome", () => project);
    open(id);
  }
  return [
    { label: `New biome “${name}”`, icon: () => <Mountain size={15} aria-hidden />, choose: biome },
    { label: `New symbol “${name}”`, icon: () => <Braces size={15} aria-hidden />, choose: addSymbol },
  ];
}

const NewSymbol = ({ className, children }: { className: string; children?: ReactNode }): ReactNode => (
  <Chooser
    label="New biome or symbol"
    placeholder="Its name"
    className={className}
    options={() => []}
    invent={inventions}
  >
    <Plus size={14} aria-hidden /> {children}
  </Chooser>
);

function Symbols(): ReactNode {
  const project = useProject();
  const shown = useSymbol();
  const problems = useChecks((checks) => checks.problems);
  const [query, setQuery] = useState("");
  const { grammar = {} } = project;
  const terrain = [ANY_BIOME, ...biomesOf(project).flatMap((id) => [id, `${id}-name`, `${id}-neighbour`])];
  const others = Object.keys(grammar).filter((symbol) => !terrain.includes(symbol));
  const groups = Object.entries({ Biomes: terrain, "Other symbols": others.sort() }).map(
    ([title, symbols]) =>
      [title, symbols.filter((symbol) => lookup(grammar, symbol) && matches(symbol, query))] as const,
  );
  return (
    <section className="pane" aria-label="Symbols">
      <div className="bar">
        <SearchField label="Find" value={query} onChange={setQuery} />
        <NewSymbol className="button icon outlined" />
      </div>
      <div className="scroll library">
        {groups.map(
          ([title, symbols]) =>
            symbols.length > 0 && (
              <div key={title}>
                <h2 className="eyebrow">{title}</h2>
                {symbols.slice(0, MOST_LISTED).map((symbol) => (
                  <button
                    key={symbol}
                    className="library-item link"
                    data-inner={terrain.includes(symbol) && symbol !== ANY_BIOME && !lookup(project.kinds, symbol)}
                    aria-pressed={symbol === shown}
                    onClick={() => open(symbol)}
                  >
                    <span className="grow clip">{symbol}</span>
                    {problems.some((problem) => isOf(symbol, problem)) && (
                      <CircleX size={13} className="mark-error" aria-label="Has an error" />
                    )}
                    <small className="muted" aria-hidden>
                      {grammar[symbol].length}
                    </small>
                  </button>
                ))}
                {symbols.length > MOST_LISTED && (
                  <p className="muted">Type to find the other {symbols.length - MOST_LISTED}.</p>
                )}
              </div>
            ),
        )}
      </div>
    </section>
  );
}

/** What a symbol is for, where the terrain reads it, and the biome that it is about. */
function purposeOf(project: Project, symbol: string): { text: string; biome?: string } {
  const biome = biomesOf(project).find((id) => [id, `${id}-name`, `${id}-neighbour`].includes(symbol));
  if (symbol === ANY_BIOME)
    return { text: "The biomes that a world may begin with, by their ids. List one twice to make it likelier." };
  if (biome === undefined)
    return { text: `Write #${symbol}# in any other rule, name or reason, and one of these takes its place.` };
  if (symbol === biome)
    return {
      biome,
      text: 'What is in such an area, with a semicolon after each statement: new 3 pine; new lake "Still Water"; wooded(here);',
    };
  return {
    biome,
    text: symbol.endsWith("-name")
      ? "What such an area is called."
      : "The biomes that may lie beside it, by their ids.",
  };
}

function Fault({ message }: Problem): ReactNode {
  return (
    <p className="note error" role="status">
      <CircleX size={13} aria-hidden /> {message}
    </p>
  );
}

function SymbolPage({ symbol }: { symbol: string }): ReactNode {
  const project = useProject();
  const all = useChecks((checks) => checks.problems);
  const rules = rulesOf(project, symbol);
  const problems = all.filter((problem) => isOf(symbol, problem));
  const { text, biome } = purposeOf(project, symbol);
  const save = (next: GrammarRule[]): void => setRules(`Edit ${symbol}`, symbol, next);
  const ruleOf = ({ place }: Problem): number => Number(/\[(\d+)\]/.exec(place)?.[1] ?? -1);
  function insert(at: number): void {
    const id = randomId();
    save(rules.toSpliced(at, 0, { id, text: "" }));
    askForCaret(`rule ${id}`);
  }
  function rename(name: string): void {
    if (name === symbol) return;
    revise("Rename symbol", (before) => renameSymbol(before, symbol, name));
    open(name);
  }
  function remove(): void {
    setRules("Delete symbol", symbol);
    toast(`“${symbol}” was deleted. Undo brings it back.`);
  }
  return (
    <>
      <div className="bar page-bar">
        <Braces size={16} className="muted" aria-hidden />
        <h2 className="grow">Symbol</h2>
        <IconButton label="Delete the symbol" onClick={remove}>
          <Trash size={16} aria-hidden />
        </IconButton>
      </div>
      <div className="scroll page">
        <div className="section">
          <Line label="Name">
            <TextField
              label="Symbol's name"
              className="grow name"
              spellCheck={false}
              value={symbol}
              isName
              check={(name) => (name === symbol ? undefined : faultInSymbol(project, name))}
              onChange={rename}
            />
          </Line>
          {biome !== undefined && (
            <Line label="Biome">
              <RowLink row={{ table: "kinds", id: biome }} note="its colour and traits" />
            </Line>
          )}
          <p className="muted">{text}</p>
          {problems
            .filter((problem) => ruleOf(problem) < 0)
            .map((problem, i) => (
              <Fault key={i} {...problem} />
            ))}
        </div>
        <Section title="One of these, at random">
          {rules.map((rule, i) => (
            <div key={rule.id} className="section">
              <div className="row">
                <TextArea
                  label={`Rule ${i + 1}`}
                  className="grow code"
                  placeholder="Nothing"
                  spellCheck={false}
                  caret={`rule ${rule.id}`}
                  onEnter={() => insert(i + 1)}
                  value={rule.text}
                  onChange={(next) => save(rules.with(i, { ...rule, text: next }))}
                />
                <IconButton label={`Remove rule ${i + 1}`} onClick={() => save(rules.toSpliced(i, 1))}>
                  <X size={14} aria-hidden />
                </IconButton>
              </div>
              {problems
                .filter((problem) => ruleOf(problem) === i)
                .map((problem, j) => (
                  <Fault key={j} {...problem} />
                ))}
            </div>
          ))}
          <button className="button add" onClick={() => insert(rules.length)}>
            <Plus size={14} aria-hidden /> Add a rule
          </button>
        </Section>
        <p className="section muted small-print">
          Tracery&apos;s syntax: #symbol# expands, #symbol.capitalize#, .a and .s modify, and [key:#symbol#] remembers a
          choice as #key#.
        </p>
      </div>
    </>
  );
}

export function GrammarView(): ReactNode {
  const symbol = useSymbol();
  const page = (
    <section className="pane" aria-label="Symbol">
      {symbol === undefined ? (
        <div className="empty">
          <Braces aria-hidden />
          <strong>The grammar is empty</strong>
          <p>
            It says which biomes there are, what is in each, and how things are named. Begin with a biome, such as a
            forest.
          </p>
          <NewSymbol className="button primary">New biome or symbol</NewSymbol>
        </div>
      ) : (
        <SymbolPage key={symbol} symbol={symbol} />
      )}
    </section>
  );
  return <Editor list={<Symbols />} page={page} samples={<SamplePane type="symbol" id={symbol} />} />;
}
