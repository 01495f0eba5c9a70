import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { keysOf } from "./keys";

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Whether every word of the query is somewhere in the text, whatever its case or accents. */
export function matches(text: string, query: string): boolean {
  const haystack = plain(text);
  return plain(query)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

const gistOf = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^(the|an?) /, "");

/** Whether a reader would take them for one name, as they would “the Boss” and “boss”. */
export const isSameName = (one: string, other: string): boolean => gistOf(one) === gistOf(other);

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** For Enter, once something has been typed. */
  onEnter?: () => void;
}

export function SearchField({ label, value, onChange, onEnter }: Props): ReactNode {
  return (
    <label className="field search">
      <Search size={14} aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ nativeEvent: press }) =>
          keysOf(press) === "enter" && !press.repeat && value.trim() !== "" && onEnter?.()
        }
      />
    </label>
  );
}
