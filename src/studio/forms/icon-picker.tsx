import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Flyout } from "../ui/flyout";
import { ICONS } from "../ui/icons";
import { NamedIcon } from "../ui/named-icon";
import { matches, SearchField } from "../ui/search-field";

function Icons({ value, onPick }: { value?: string; onPick: (icon: string) => void }): ReactNode {
  const [query, setQuery] = useState("");
  return (
    <>
      <SearchField label="Search icons" value={query} onChange={setQuery} />
      <div className="icon-grid">
        {Object.keys(ICONS)
          .filter((name) => matches(name, query))
          .map((name) => (
            <Popover.Close
              key={name}
              className="button icon"
              aria-label={name}
              title={name}
              aria-pressed={name === value}
              onClick={() => onPick(name)}
            >
              <NamedIcon name={name} size={18} />
            </Popover.Close>
          ))}
      </div>
    </>
  );
}

export function IconPicker({
  value,
  onChange,
}: {
  value: string | undefined;
  onChange: (icon: string) => void;
}): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger className="button icon outlined" aria-label="Icon" title="Choose an icon">
        <NamedIcon name={value} />
      </Popover.Trigger>
      <Flyout label="Choose an icon" className="icon-picker" align="start">
        <Icons value={value} onPick={onChange} />
      </Flyout>
    </Popover.Root>
  );
}
