// React Flow by itself, with as many plain nodes as the address asks for. If that says "tuned", it renders only those in sight.
import "@xyflow/react/dist/style.css";
import { ReactFlow } from "@xyflow/react";
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

const start = Array.from({ length: parseInt(location.hash.slice(1)) }, (_, i) => ({
  id: `${i}`,
  data: { label: `Card ${i}` },
  position: { x: 60 + (i % 2) * 258, y: 40 + (i >> 1) * 192 },
  width: 236,
  height: 150,
  handles: [],
}));

function Board() {
  const [nodes, setNodes] = useState(start);
  const onNodesChange = (changes) => setNodes((known) => changes.applyTo(known));
  return createElement(ReactFlow, { nodes, onNodesChange, onlyRenderVisibleElements: location.search === "?tuned" });
}

createRoot(document.querySelector("div")).render(createElement(Board));
