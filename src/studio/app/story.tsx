import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect } from "react";
import { ArcList } from "../arcs/arc-list";
import { preparePlanner } from "../jobs/planning";
import { keepReadingMotives } from "../jobs/motives";
import { keepReviewing } from "../jobs/reviews";
import { CastList } from "../storyboard/cast-list";
import { EventPalette } from "../storyboard/event-palette";
import { Inspector } from "../storyboard/inspector/inspector";
import { Storyboard } from "../storyboard/storyboard";
import { type Part, Split } from "../ui/split";
import { useView } from "../view/view";

const Preview = lazy(async () => ({ default: (await import("../preview/preview")).Preview }));

const Playthrough = lazy(async () => ({ default: (await import("../storyboard/text/playthrough")).Playthrough }));

const LIBRARY: Part[] = [
  { name: "arc list", size: "24%", least: 100, content: <ArcList /> },
  { name: "event list", size: "46%", least: 120, content: <EventPalette /> },
  { name: "cast list", least: 120, content: <CastList /> },
];

const STAGE: Part[] = [
  {
    name: "preview",
    size: "64%",
    least: 200,
    content: (
      <Suspense>
        <Preview />
      </Suspense>
    ),
  },
  { name: "inspector", least: 100, content: <Inspector /> },
];

const COLUMNS: Part[] = [
  {
    name: "library",
    size: "16.5%",
    least: 190,
    content: <Split id="story-lists" orientation="vertical" parts={LIBRARY} />,
  },
  { name: "storyboard", least: 320, content: <Storyboard /> },
  { name: "stage", size: "34%", least: 300, content: <Split id="stage" orientation="vertical" parts={STAGE} /> },
];

function WordsOrStage(): ReactNode {
  const showsStage = useView((view) => view.showsStage);
  return <Suspense>{showsStage ? <Preview /> : <Playthrough />}</Suspense>;
}

const READING: Part[] = [
  { name: "playthrough", size: "68%", least: 200, content: <WordsOrStage /> },
  { name: "inspector", least: 100, content: <Inspector /> },
];

/** The text has completion, so the lists of events and cast give it their room. */
const BESIDE_TEXT: Part[] = [
  { name: "arc list", size: "16.5%", least: 190, content: <ArcList /> },
  { name: "storyboard", least: 320, content: <Storyboard /> },
  { name: "stage", size: "34%", least: 340, content: <Split id="reading" orientation="vertical" parts={READING} /> },
];

/** The storyboard and the preview, on screen together. */
export function Story(): ReactNode {
  // Before the first frame, which would otherwise show the remarks on another arc.
  useLayoutEffect(keepReviewing, []);
  useLayoutEffect(keepReadingMotives, []);
  useEffect(preparePlanner, []);
  const isText = useView((view) => view.storyView === "text");
  const id = isText ? "text-columns" : "columns";
  return <Split key={id} id={id} orientation="horizontal" parts={isText ? BESIDE_TEXT : COLUMNS} />;
}
