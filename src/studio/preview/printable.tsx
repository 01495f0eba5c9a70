/** The storyboard on paper. It has a worker of its own, which closing it ends. */
import { FlagTriangleRight, Printer, Skull } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { capitalise } from "../../engine/logic/describe";
import { branches } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { RouteWish } from "../../engine/story/routes";
import { directionOf } from "../../engine/writing/writing-systems";
import type { Panel, Section, Turn } from "../../exports/storyboard";
import { performedProject } from "../document/derived";
import { Segments } from "../forms/fields";
import { RouteChoices } from "../forms/route-choices";
import { loadStory, newFilmer } from "../jobs/filming";
import { currentStory } from "../jobs/story";
import { LanguagePicker } from "../stage/language-picker";
import { BlobImage } from "../ui/blob-image";
import { Modal } from "../ui/modal";
import { usePageMark } from "../ui/page-mark";
import { useView } from "../view/view";
import { close, failing } from "./film-dialog";
import "./printable.css";

const PRINT_HEIGHT = 405;
const DEFAULT_ROUTE: RouteWish = {};
const EXTENTS = [
  [false, "Every branch"],
  [true, "One route"],
] as const;

type Stills = ReadonlyMap<Id | undefined, Blob | undefined>;

const Aside = ({ condition }: { condition?: string }): ReactNode => condition && <em dir="ltr">If {condition}: </em>;

function PanelView({ panel, still }: { panel: Panel; still?: Blob }): ReactNode {
  const { card, beat, condition, caption, lines, directions } = panel;
  return (
    <li>
      {card !== undefined && <div className="still">{still && <BlobImage blob={still} />}</div>}
      <p dir={directionOf(caption)}>
        <strong>{beat}</strong> <Aside condition={condition} />
        {caption}
      </p>
      {lines.map(({ name, text, terms }, i) => (
        <p key={i} className="said" dir={directionOf(text)}>
          {terms && <em dir="ltr">{capitalise(terms)}: </em>}
          {name && (
            <b>
              <bdi>{name}</bdi>:{" "}
            </b>
          )}
          {text}
        </p>
      ))}
      {directions.length > 0 && (
        <p>
          <em>{directions.join(" ")}</em>
        </p>
      )}
    </li>
  );
}

/** Such as: “Bribe him”, if the guard is awake */
const Cause = ({ choice, terms }: Turn): ReactNode =>
  choice === undefined ? (
    capitalise(terms)
  ) : (
    <>
      <b>
        “<bdi>{choice}</bdi>”
      </b>
      {terms && `, ${terms}`}
    </>
  );

function SectionView({ section, all, stills }: { section: Section; all: Section[]; stills: Stills }): ReactNode {
  const { act, title, arrivals, panels, departures, ending } = section;
  const EndingIcon = ending?.failure ? Skull : FlagTriangleRight;
  function nameOf(beat: number): string {
    const known = all.find((each) => each.beat === beat)?.title;
    return known === `Beat ${beat}` ? `beat ${beat}` : `beat ${beat}, ${known}`;
  }
  return (
    <section>
      {act !== undefined && <h3 dir="auto">{act}</h3>}
      {title !== undefined && (
        <header>
          <h3>
            <bdi>{title}</bdi>
          </h3>
          {arrivals.map((turn, i) => (
            <span key={i}>
              From beat {turn.from}: <Cause {...turn} />
            </span>
          ))}
        </header>
      )}
      {panels.length > 0 && (
        <ol className="panels" aria-label="Panels">
          {panels.map((panel, i) => (
            <PanelView key={i} panel={panel} still={stills.get(panel.card)} />
          ))}
        </ol>
      )}
      {departures.length > 0 && (
        <ul className="turns" aria-label="Ways on">
          {departures.map((turn, i) => (
            <li key={i}>
              <Cause {...turn} />
              {turn.to !== undefined && ` → ${nameOf(turn.to)}`}
            </li>
          ))}
        </ul>
      )}
      {ending && (
        <div className="turns" dir={directionOf(`${ending.label} ${ending.text ?? ""}`)}>
          <b className="row">
            <EndingIcon size={15} role="img" aria-label={ending.failure ? "Failure" : "Ending"} /> {ending.label}
          </b>
          {ending.text && <p>{ending.text}</p>}
        </div>
      )}
    </section>
  );
}

const cardsIn = (sections: Section[]): Id[] =>
  sections.flatMap(({ panels }) => panels.flatMap(({ card }) => card ?? []));

function Sheet({ route }: { route?: RouteWish }): ReactNode {
  const [sections, setSections] = useState<Section[]>();
  const [stills, setStills] = useState<Stills>(new Map());
  useEffect(() => {
    const filmer = newFilmer();
    async function draw(): Promise<void> {
      await loadStory(filmer);
      const found = await filmer.call((remote) => remote.storyboard(route));
      setSections(found);
      for (const card of cardsIn(found)) {
        const still = await filmer.call((remote) => remote.still(card, PRINT_HEIGHT));
        setStills((known) => new Map(known).set(card, still));
      }
    }
    draw().catch(failing("The pictures could not be made"));
    return () => filmer.stop();
  }, [route]);
  const count = new Set(cardsIn(sections ?? [])).size;
  const isDone = sections !== undefined && stills.size === count;
  return (
    <>
      <div className="sections" role="group" tabIndex={0} aria-label="The storyboard">
        {sections?.map((section, i) => (
          <SectionView key={i} section={section} all={sections} stills={stills} />
        ))}
      </div>
      <div className="actions row">
        {!isDone && <progress className="grow" aria-label="Drawing the pictures" value={stills.size} max={count} />}
        <button className="button outlined" onClick={close}>
          {isDone ? "Close" : "Cancel"}
        </button>
        <button className="button primary" disabled={!isDone} onClick={() => print()}>
          <Printer size={16} aria-hidden /> Print, or save as PDF
        </button>
      </div>
    </>
  );
}

export function Printable(): ReactNode {
  const language = useView((view) => view.language);
  const wish = useView(({ route = DEFAULT_ROUTE }) => route);
  const [isOneRoute, setOneRoute] = useState(useView.getState().keepsRoute);
  const route = isOneRoute ? wish : undefined;
  usePageMark("shows-printable");
  return (
    <Modal title={`${performedProject().name}: ${currentStory().arc.label}`} className="full printable" onClose={close}>
      <LanguagePicker />
      {branches(currentStory().arc) && (
        <div className="row wrap print-route">
          <Segments label="What is printed" value={isOneRoute} options={EXTENTS} onChange={setOneRoute} />
          {isOneRoute && <RouteChoices />}
        </div>
      )}
      <Sheet key={`${language} ${JSON.stringify(route)}`} route={route} />
    </Modal>
  );
}
