/** Without case, accents or the word "language", so that "Francais" is "Français". */
export const folded = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\blanguage\b/g, "")
    .replace(/\s+/g, " ")
    .trim();
