/** By how often they come in minified code. */
export const LETTERS = [..."etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ$_"];

const pairs = LETTERS.flatMap((first, i) => LETTERS.map((second, j) => ({ name: first + second, rank: i + j })));

/** Names of one letter and then of two. Those of the commonest letters come first, since they compress best. */
export const SHORT_NAMES = [...LETTERS, ...pairs.sort((a, b) => a.rank - b.rank).map(({ name }) => name)];
