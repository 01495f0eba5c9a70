import { Play, Sparkles, Swords } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { beatName } from "../../engine/conversation/directions";
import type { Conflict, Repair } from "../../engine/interaction/conflicts";
import { capitalise } from "../../engine/logic/describe";
import type { World } from "../../engine/logic/world";
import { cardsOf, fullCast } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import { covers } from "../../engine/model/play";
import type { Arc, Card, Point } from "../../engine/model/project";
import { reviewArc } from "../../engine/story/review";
import { extentOf } from "../../scenery/diorama";
import { openOnBoard } from "../commands/navigation";
import { useProject, useSetting, useWorld } from "../document/derived";
import { Section } from "../forms/fields";
import { useTopLevel } from "../forms/level-picker";
import { rehearse } from "../run/asides";
import { stopPlayback, usePlayback } from "../run/playback";
import { CameraRig } from "../stage/camera-rig";
import { Performance, whereIs } from "../stage/performance";
import { Speech } from "../stage/speech";
import { Stage } from "../stage/stage";
import { Viewpoint } from "../stage/viewpoint";
import { counted } from "../ui/counted";
import { NamedIcon } from "../ui/named-icon";
import { Portrait } from "../ui/portrait";
import { canDraw } from "../ui/webgl";
import { ResponseForm } from "./response-form";

/** Which of the arc's responses answers it now, which may be later than the analysis. */
export function responseIndex({ responses = [] }: Arc, { interaction, beats, cast }: Conflict): number | undefined {
  const index = responses.findIndex((response) => covers(response, interaction, beats[0], cast));
  return index < 0 ? undefined : index;
}

const participantsOf = (world: World, card: Card): World["entities"] =>
  Object.values(fullCast(card)).flatMap((id) => world.entityById.get(id) ?? []);

function Rehearsal({ world, arc }: { world: World; arc: Arc }): ReactNode {
  const [viewpoint] = useState(() => new Viewpoint());
  const top = useTopLevel();
  const setting = useSetting();
  useEffect(() => stopPlayback, []);
  const cast = cardsOf(arc).flatMap((card) => participantsOf(world, card).filter(({ character }) => character));
  const follow = (): Point[] => cast.map(({ index }) => whereIs(index)).filter((point) => point !== undefined);
  return (
    <div className="stage rehearsal">
      <Stage viewpoint={viewpoint}>
        <CameraRig extent={() => extentOf(world)} framing={0} follow={follow} leastShot={7} />
        <Performance setting={setting} topLevel={top} />
      </Stage>
      <Speech viewpoint={viewpoint} />
    </div>
  );
}

function RepairCards({
  title,
  arc,
  isPlanned,
  isShown,
  onPlay,
}: {
  title: string;
  arc: Arc;
  isPlanned: boolean;
  isShown: boolean;
  onPlay: () => void;
}): ReactNode {
  const world = useWorld();
  const running = usePlayback((playback) => playback.running);
  const cards = cardsOf(arc);
  const { cards: reviews } = reviewArc(world, "", arc);
  const play = (
    <button className="button add" onClick={() => [rehearse(arc), onPlay()]}>
      <Play size={14} aria-hidden /> Play it
    </button>
  );
  return (
    <Section title={title} aside={cards.length > 0 && canDraw() && play}>
      {isShown && <Rehearsal world={world} arc={arc} />}
      {cards.length === 0 && <p className="muted">Nothing has to be added.</p>}
      {cards.map((card) => (
        <article
          key={card.id}
          className="repair-card"
          data-planned={isPlanned}
          data-playing={isShown && running.some((event) => event.card === card.id)}
        >
          <div className="grow">
            <strong className="row">
              <NamedIcon name={lookup(world.source.events, card.event ?? "")?.icon} size={14} />
              {lookup(world.source.events, card.event ?? "")?.label ?? "Draft"}
              {isPlanned && <Sparkles size={12} className="mark-planner" aria-label="Added by the planner" />}
            </strong>
            <p className="muted">{capitalise(reviews.get(card.id)?.sentence ?? "")}</p>
          </div>
          {participantsOf(world, card).map((entity, i) => (
            <Portrait key={i} world={world} entity={entity} size={28} />
          ))}
        </article>
      ))}
    </Section>
  );
}

export function ConflictDetails({ id, conflict }: { id: Id; conflict: Conflict }): ReactNode {
  const { arcs } = useProject();
  const [shown, setShown] = useState<string>();
  const { interaction, cast, beats, cases, deed, harm, target, repair, contingency, takenOverBy } = conflict;
  const arc = lookup(arcs, id);
  if (!arc) return null;
  const index = responseIndex(arc, conflict);
  const response = index === undefined ? undefined : arc.responses?.[index];
  const own = lookup(arcs, response?.repair ?? "");
  const isPlanned = (response?.repair ?? response?.line ?? response?.ending) === undefined;
  const cards = (title: string, shownArc: Arc): ReactNode => (
    <RepairCards
      title={title}
      arc={shownArc}
      isPlanned={shownArc !== own}
      isShown={shown === title}
      onPlay={() => setShown(title)}
    />
  );
  const planned = (title: string, { arc: made, steps }: Repair): ReactNode =>
    made.beats.length === 0 && steps.length > 0 ? (
      <Section title={title}>
        <p>The same events are played with other participants: {steps.join(". ")}.</p>
      </Section>
    ) : (
      cards(title, made)
    );
  return (
    <>
      <div className="bar page-bar">
        <Swords size={16} aria-hidden />
        <h2 className="grow clip">{interaction === undefined ? "Inaction" : "Conflict"}</h2>
        <button className="button" onClick={() => openOnBoard({ arc: id, ...target })}>
          Show the card
        </button>
      </div>
      <div className="scroll page">
        <div className="section">
          <strong>{deed}</strong>
          <p>{harm}.</p>
          <p className="muted">
            {counted(cases, "case")} with a like repair, at: {beats.map((beat) => beatName(arc, beat)).join(", ")}.
          </p>
          {takenOverBy !== undefined && (
            <p className="muted">It also begins “{lookup(arcs, takenOverBy)?.label}”, which is played first.</p>
          )}
        </div>
        <Section title="The story's answer">
          <ResponseForm
            arc={id}
            index={index}
            scope={{ interaction, ...(Object.keys(cast).length > 0 && { cast }), at: beats }}
            draft={repair?.arc.beats.length ? { ...repair.arc, label: `Repair: ${deed}` } : undefined}
          />
        </Section>
        {own && cards("Your repair", own)}
        {isPlanned && repair && planned("The repair", repair)}
        {isPlanned && !repair && (
          <p className="section note need">
            The planner found no repair.{" "}
            {interaction === undefined
              ? "The story would be stuck, so give it an ending."
              : "So the action fails, unless you answer it otherwise."}
          </p>
        )}
        {isPlanned && contingency && planned("If the player then does nothing", contingency)}
        {isPlanned && contingency === null && (
          <p className="section note need">The repair needs the player, and no way on was found if they do nothing.</p>
        )}
      </div>
    </>
  );
}
