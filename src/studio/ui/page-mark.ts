import { useEffect } from "react";

/** Puts a class on the whole page while `isOn`. A `:has()` rule there would restyle everything after every edit. */
export function usePageMark(name: string, isOn = true): void {
  useEffect(() => {
    document.documentElement.classList.toggle(name, isOn);
    return () => document.documentElement.classList.remove(name);
  }, [name, isOn]);
}
