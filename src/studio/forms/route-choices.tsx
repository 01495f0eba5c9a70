/** Choosing one route through an arc that branches. */
import type { ReactNode } from "react";
import { beatName } from "../../engine/conversation/directions";
import { lookup } from "../../engine/model/ids";
import type { ChoiceMade, RouteReport } from "../../engine/story/route-report";
import type { RouteWish } from "../../engine/story/routes";
import { useDocument } from "../document/document";
import { askRoute, useAnswer } from "../jobs/reviews";
import { currentStory, useShape } from "../jobs/story";
import { chooseRoute, wishWith } from "../run/preview";
import { useView } from "../view/view";
import { Line, Select } from "./fields";

const MOST_SHOWN = 200;
const DEFAULT_ROUTE: RouteWish = {};

const askAbout = (wish: RouteWish): Promise<RouteReport> => askRoute(currentStory().id, wish);

/** The route that the preview, the printed storyboard and the video take. */
export function useChosenRoute(isWanted = true): RouteReport | undefined {
  const wish = useView(({ route = DEFAULT_ROUTE }) => (isWanted ? route : undefined));
  const answer = useAnswer(wish, askAbout);
  return isWanted ? answer?.found : undefined;
}

export function Choices({
  choices,
  onChange,
}: {
  choices: ChoiceMade[];
  onChange: (wish: RouteWish) => void;
}): ReactNode {
  const { arc } = useShape();
  return choices.slice(0, MOST_SHOWN).map(({ beat, options, taken }, at) => (
    <Line key={at} label={beatName(arc, beat)}>
      <Select
        label={`Choice ${at + 1}`}
        value={taken}
        options={options.map(([id, words]) => [id, words ?? "Make no choice"] as const)}
        onChange={(way) => onChange(wishWith(choices.slice(0, at), way))}
      />
    </Line>
  ));
}

export function RouteChoices(): ReactNode {
  const route = useChosenRoute();
  const { arc } = useShape();
  const endings = useDocument(({ project }) => project.endings);
  const ends = arc.beats.flatMap(({ id, ending }, row) =>
    ending === undefined ? [] : [[id, `${lookup(endings, ending)?.label ?? ending} (beat ${row + 1})`] as const],
  );
  const reached = ends.find(([id]) => route?.beats.has(id))?.[0];
  const wanted = useView((view) => view.route?.through);
  const isMissed = route && wanted !== undefined && !route.beats.has(wanted);
  return (
    <div className="route-choices scroll" role="group" aria-label="The route">
      {route && <Choices choices={route.choices} onChange={chooseRoute} />}
      {ends.length > 1 && (
        <Line label="Ending">
          <Select<string | undefined>
            label="The ending that it comes to"
            value={reached}
            options={ends}
            onChange={(through) => chooseRoute({ through })}
          />
        </Line>
      )}
      {route?.choices.length === 0 && ends.length <= 1 && (
        <p className="muted">The player has no choices on this route.</p>
      )}
      {isMissed && <p className="note need">No route comes there, so this is the default one.</p>}
    </div>
  );
}
