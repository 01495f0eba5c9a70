import { Tooltip } from "radix-ui";
import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useDocument } from "../document/document";
import { Boundary } from "../ui/boundary";
import { FileDrop } from "./file-drop";
import { Notices } from "./notices";
import { Opening } from "./opening";
import { StartScreen } from "./start-screen";
import "./app.css";

const Studio = lazy(async () => ({ default: (await import("./studio")).Studio }));

export function App(): ReactNode {
  const key = useDocument((state) => state.key);
  const name = useDocument((state) => state.project.name);
  useEffect(() => void (document.title = name ? `${name} – Beatwright` : "Beatwright"), [name]);
  return (
    <Tooltip.Provider delayDuration={450} disableHoverableContent>
      <Boundary name="studio" key={key}>
        <Suspense fallback={<p className="empty">Opening {name}…</p>}>
          {key === undefined ? <StartScreen /> : <Studio />}
        </Suspense>
      </Boundary>
      <FileDrop />
      <Opening />
      <Notices />
    </Tooltip.Provider>
  );
}
