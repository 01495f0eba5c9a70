/** Every limit on what a project may hold. docs/limits.md lists them for users. */
export const LIMITS = {
  fileBytes: 50_000_000,
  /** Levels of nesting in a file, a condition or a behaviour tree. */
  nesting: 500,
  /** The same, in a problem in Sabre's language. */
  sabreNesting: 200,
  /** Affordances calling affordances, or intentions within intentions. */
  calls: 20,
  /** In one tree, with its calls written out. */
  treeNodes: 10_000,
  /** The characters of one condition, effect or formula. */
  conditionLength: 200_000,
  /** Of a sheet of lines. */
  cells: 2_000_000,
  idLength: 200,
  objects: 200_000,
  cards: 50_000,
  rows: 500_000,
  /** Options within options, in an arc's text. */
  indent: 50,
  /** Braces within braces, in a line. */
  braces: 20,
  undoSteps: 500,
  /** Cards side by side in a straight run on the board. */
  columns: 8,
  /** Texts, numbers, lists and groups of fields in one JSON file. */
  values: 5_000_000,
  /** The work of following an arc's routes, beyond which the rest is undecided. It comes to a few seconds. */
  analysis: 40_000_000,
  /** How many steps from its start a loop's number is followed one at a time, and how many texts a loop may make of one value. */
  loopSteps: 20_000,
  loopTexts: 200,
  /** The states before one beat in each of which the player's deeds are tried. Beyond it, they are tried on whole sets. */
  statesTried: 256,
  /** Symbols within symbols, and the symbols and characters of one expansion. */
  grammarDepth: 100,
  expansions: 20_000,
  expandedText: 100_000,
  generatedAreas: 2000,
  /** How many areas away a role or a site may be. */
  reach: 8,
  /** Of one kind, by one rule or one statement of the terrain. */
  madeAtOnce: 100,
  /** Casts tried for the rules of one area. */
  castsTried: 2_000_000,
  levels: 50,
  observers: 64,
  occluders: 256,
  markers: 256,
  population: 200_000,
  /** The areas and objects of all the copies that a population takes. */
  repeatedThings: 4_000_000,
  /** Metres from the origin. */
  distance: 1_000_000,
  /** The length of one event or staging step. */
  seconds: 1_000_000,
  cost: 1_000_000,
  /** The size of a number, its decimal places, and the characters of a text. */
  amount: 1_000_000_000_000_000,
  decimals: 6,
  /** The orders and observer moves that a replay keeps. */
  replayOrders: 20_000,
  textLength: 10_000,
  /** The reactions that one event may set off in one mind. */
  reactions: 1000,
  /** The deeds of a game that are remembered one by one. */
  memory: 400,
  /** Reasons within reasons: Ann counts on Bo, who counts on Cy. */
  reasons: 5,
  /** Beliefs within beliefs, where a reaction that changes a fact also deals in them. Otherwise there is no limit. */
  tangledBeliefs: 4,
  /** How many times one card's event may happen. */
  times: 10_000,
  /** In ink and Twee, the steps of all the chains by which a recursive fact can come about, and of the longest. */
  unrollings: 5000,
  unrolledChain: 100,
  /** In ink and Twee, the states of the facts and beliefs that are followed, and the pairs of a passage and such a state. */
  exportedMinds: 5000,
  exportedVisits: 200_000,
  /** The different intentions that one effect in Glaive's dialect could give. */
  intentions: 10_000,
  modelBytes: 20_000_000,
  /** Of all imported files together, as base 64. It leaves a project room to be read again. */
  assetBytes: 40_000_000,
  modelTriangles: 500_000,
  /** In pixels. Such a picture is unpacked whole when its model is imported. */
  ktx2Side: 8192,
} as const;

/**
 * How many steps of a plan are left out at once, besides those that then become impossible, to see whether they are needless.
 * Trying every choice takes twice as long with each step that depends on no other.
 */
export const mostLeftOut = (steps: number): number => (steps <= 12 ? steps : steps <= 20 ? 2 : 1);
