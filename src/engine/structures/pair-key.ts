/** One number for two whole numbers below 2²⁶. Small pairs give small integers, which a Map looks up much faster. */
export const pairKey = (a: number, b: number): number => ((a | b) < 2 ** 15 ? (a << 15) | b : -(a * 2 ** 26 + b));
