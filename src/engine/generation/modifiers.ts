/** Tracery's English modifiers. They keep its simple rules, wrong as those can be, so that a grammar says the same here. */
const plural = (text: string): string => text.replace(/([^aeiou])y$/i, "$1ie").replace(/[shx]$/, "$&e") + "s";

export const MODIFIERS: Record<string, (text: string, args: string[]) => string> = {
  capitalize: (text) => text.replace(/^./u, (first) => first.toUpperCase()),
  capitalizeAll: (text) => text.replace(/(?<![\p{L}\p{N}])\p{L}/gu, (first) => first.toUpperCase()),
  a: (text) => `${/^[aeiou]/i.test(text) && !/^u.i/i.test(text) ? "an" : "a"} ${text}`,
  s: plural,
  firstS: (text) => text.replace(/^\S*/, plural),
  ed: (text) => (/(e|[aeiou]y)$/i.test(text) ? `${text}d` : `${text.replace(/y$/, "i")}ed`),
  replace: (text, [from = "", to = ""]) => (from ? text.split(from).join(to) : text),
};
