/** The dialogs about a project's words as a whole, and about handing them on. */
import type { ReactNode } from "react";
import { useView } from "../view/view";
import { ExportDialog } from "./export-dialog";
import { LanguagesDialog } from "./languages-dialog";
import { SearchDialog } from "./search-dialog";
import { WordsDialog } from "./words-dialog";
import "./handover.css";

export function Handover(): ReactNode {
  const dialog = useView((view) => view.dialog);
  if (dialog === "export") return <ExportDialog />;
  if (dialog === "languages") return <LanguagesDialog />;
  return dialog === "search" ? <SearchDialog /> : dialog === "words" && <WordsDialog />;
}
