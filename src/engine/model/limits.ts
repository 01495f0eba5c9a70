/** Every limit on what a project may hold. docs/file-format.md lists them for users. */
export const LIMITS = {
  fileBytes: 50_000_000,
  /** Levels of nesting in a file, a condition or a behaviour tree. */
  nesting: 500,
  /** Affordances calling affordances. */
  calls: 20,
  /** In one tree, with its calls written out. */
  treeNodes: 10_000,
  idLength: 200,
  objects: 200_000,
  cards: 50_000,
  /** Metres from the origin. */
  distance: 1_000_000,
  /** The length of one event or staging step. */
  seconds: 1_000_000,
  cost: 1_000_000,
} as const;
