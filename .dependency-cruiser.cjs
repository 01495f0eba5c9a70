/** The layer rules. docs/architecture.md gives the reasons. */
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const WORKSPACES = "storyboard|arcs|world|preview|play|generate|handover";

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-unresolved", {}, { couldNotResolve: true, pathNot: "^virtual:(draco|basis)$" }),
    forbid("model-uses-nothing", { path: "^src/engine/model/" }, { path: "^src/", pathNot: "^src/engine/model/" }),
    forbid(
      "engine-is-headless",
      { path: "^src/engine/" },
      { pathNot: "^src/engine/|^node_modules/(valibot|fractional-indexing|iso-639-1|make-plural)/" },
    ),
    forbid(
      "formats-use-only-the-engine",
      { path: "^src/formats/" },
      {
        pathNot:
          "^src/(engine|formats)/|^virtual:|^node_modules/(@exodus/bytes|@gltf-transform|meshoptimizer|fast-png|(@types/)?d3-dsv|jsonc-parser)/",
      },
    ),
    forbid(
      "scenery-is-only-three",
      { path: "^src/scenery/" },
      { pathNot: "^src/(engine|scenery)/|^node_modules/(@types/)?three/" },
    ),
    forbid(
      "navigation-is-headless",
      { path: "^src/navigation/" },
      { pathNot: "^src/engine/|^src/scenery/(bulk|looks)\\.ts|^node_modules/navcat/" },
    ),
    forbid(
      "exports-and-player-need-no-studio",
      { path: "^src/(exports|player)/" },
      { path: "^src/(studio|workers|cli)/" },
    ),
    forbid(
      "layout-is-headless",
      { path: "^src/layout/" },
      { pathNot: "^src/(engine|layout)/|^node_modules/@dagrejs/" },
    ),
    forbid("cli-stands-alone", { path: "^src/cli/" }, { path: "^src/(studio|workers|scenery|navigation)/" }),
    forbid("workers-stand-alone", { path: "^src/workers/" }, { path: "^src/(studio|cli)/" }),
    forbid("studio-has-no-cli", { path: "^src/studio/" }, { path: "^src/cli/" }),
    forbid(
      "workspaces-stay-apart",
      { path: `^src/studio/(${WORKSPACES})/` },
      { path: `^src/studio/(${WORKSPACES}|app)/`, pathNot: "^src/studio/$1/" },
    ),
    forbid("view-state-comes-first", { path: "^src/studio/view/" }, { path: "^src/studio/(?!view/)" }),
    forbid(
      "document-knows-only-the-view",
      { path: "^src/studio/document/" },
      { path: "^src/studio/(?!view/|document/)" },
    ),
    forbid("jobs-neither-play-nor-command", { path: "^src/studio/jobs/" }, { path: "^src/studio/(run|commands)/" }),
    forbid("playing-gives-no-commands", { path: "^src/studio/run/" }, { path: "^src/studio/commands/" }),
    forbid(
      "shared-studio-code-knows-no-workspace",
      { path: "^src/studio/(view|document|jobs|run|commands|storage|ui|stage|forms|chart)/" },
      { path: `^src/studio/(${WORKSPACES}|app)/` },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.ts$" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default", "types"] },
  },
};
