import type { ReactNode } from "react";
import { type Part, Split } from "../ui/split";
import { Library } from "./library";
import { Outliner } from "./outliner";
import { Details } from "./pages/details";
import { Scene } from "./scene/scene";
import "./world.css";

const LISTS: Part[] = [
  { name: "library", size: "62%", least: 120, content: <Library /> },
  { name: "scene list", least: 100, content: <Outliner /> },
];

const COLUMNS: Part[] = [
  {
    name: "lists",
    size: "17.5%",
    least: 190,
    content: <Split id="world-lists" orientation="vertical" parts={LISTS} />,
  },
  { name: "scene", least: 420, content: <Scene /> },
  { name: "details", size: "25%", least: 320, content: <Details /> },
];

export const World = (): ReactNode => <Split id="world" orientation="horizontal" parts={COLUMNS} />;
