import { Clapperboard, type LucideIcon } from "lucide-react";
import { createElement, memo, type ReactNode } from "react";
import { lookup } from "../../engine/model/ids";
import { ICONS } from "./icons";

interface Props {
  name: string | undefined;
  size?: number;
  fallback?: LucideIcon;
}

export const NamedIcon = memo(function NamedIcon({ name = "", size = 16, fallback = Clapperboard }: Props): ReactNode {
  return createElement(lookup(ICONS, name) ?? fallback, { size, "aria-hidden": true });
});
