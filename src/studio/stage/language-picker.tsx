import type { ReactNode } from "react";
import { lookup, rows } from "../../engine/model/ids";
import { useDocument } from "../document/document";
import { Select } from "../forms/fields";
import { useView } from "../view/view";

/** It is there once a translation has been imported. */
export function LanguagePicker(): ReactNode {
  const languages = useDocument(({ project }) => project.languages);
  const language = useView((view) => view.language);
  const options = rows(languages ?? {}).map(([id, { label }]) => [id, label] as const);
  return (
    options.length > 0 && (
      <Select
        label="Language"
        className="language"
        value={lookup(languages, language ?? "") && language}
        options={[[undefined, "As written"], ...options]}
        onChange={(next) => useView.setState({ language: next })}
      />
    )
  );
}
