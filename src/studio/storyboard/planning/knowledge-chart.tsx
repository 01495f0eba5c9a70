import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { KnowledgeChart, SecretTrail } from "../../../engine/story/motives/outlook";
import type { RouteWish } from "../../../engine/story/routes";
import type { Question } from "./asking-modal";
import { RouteModal } from "./route-modal";

const askForChart =
  (wish: RouteWish = {}): Question<KnowledgeChart> =>
  (remote, { id, arc }) =>
    remote.knowledge(id, arc, wish);

/** With more characters than this, those who never know are only counted. */
const FEW = 12;

function Cell({ knows, knew }: { knows: boolean; knew: boolean }): ReactNode {
  const isTurn = knows !== knew;
  const words = knows ? (isTurn ? "Finds out" : "Knows") : isTurn ? "Is misled" : "Does not know";
  const Icon = knows ? Eye : EyeOff;
  return (
    <td className={knows ? "knows" : undefined} title={words}>
      {isTurn ? <Icon size={14} aria-hidden /> : <span aria-hidden>{knows ? "●" : "·"}</span>}
      <span className="visually-hidden">{words}</span>
    </td>
  );
}

function Trail({ beats, secret }: { beats: KnowledgeChart["beats"]; secret: SecretTrail }): ReactNode {
  const { label, people } = secret;
  const shown = people.filter(({ knows, isPlayer }) => people.length <= FEW || isPlayer || knows.includes(true));
  return (
    <div className="knowledge" role="region" aria-label={label} tabIndex={0}>
      <table>
        <caption>{label}</caption>
        <thead>
          <tr>
            <th scope="col">After beat</th>
            <th scope="col">Start</th>
            {beats.map(({ number, text }, i) => (
              <th key={i} scope="col" title={text}>
                {number}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ who, name, isPlayer, knows }) => (
            <tr key={who}>
              <th scope="row">
                {capitalise(name)}
                {isPlayer && " (the player)"}
              </th>
              {knows.map((own, i) => (
                <Cell key={i} knows={own} knew={knows[i - 1] ?? own} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < people.length && <p className="muted">The other {people.length - shown.length} never know.</p>}
      <ul className="muted">
        {beats.flatMap(({ number, text }, i) =>
          shown
            .filter(({ knows }) => knows[i] !== knows[i + 1])
            .map(({ who, name, knows }) => (
              <li key={`${i} ${who}`}>
                {capitalise(name)} {knows[i + 1] ? "finds out" : "is misled"} at beat {number}. {text && `${text}.`}
              </li>
            )),
        )}
      </ul>
    </div>
  );
}

export function WhoKnowsWhat(): ReactNode {
  return (
    <RouteModal title="Who knows what" className="wide" question={askForChart}>
      {({ beats, secrets }) =>
        secrets.length === 0 ? (
          <p>There are no secrets yet. In World, under Facts, make a Secret and say who knows it.</p>
        ) : (
          secrets.map((secret, i) => <Trail key={i} beats={beats} secret={secret} />)
        )
      }
    </RouteModal>
  );
}
