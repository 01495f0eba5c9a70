/** Keeps track of where the author is, when what had the focus is left or removed. */

export const FIELD = "input, textarea, select, [contenteditable]";

let touched: Element | undefined;
/** What has the focus, and then everything round it, noted while it is still in the page. */
let ancestry: Element[] = [];

/** What was last focused or pressed, unless Escape has been pressed since. */
export const lastTouched = (): Element | undefined => touched;

function onFocus({ target }: FocusEvent): void {
  if (!(target instanceof Element)) return;
  // What only holds the focus for something that has gone is not where the author went.
  if (!target.hasAttribute("data-holds-focus") || !touched?.closest(FIELD)) touched = target;
  ancestry = [];
  for (let each: Element | null = target; each && each !== document.body; each = each.parentElement)
    ancestry.push(each);
}

/** Hands the focus of something that has been removed to the nearest thing round it, so that Tab goes on from there. */
function rescueFocus(): void {
  if (ancestry.length === 0 || ancestry[0].isConnected) return;
  const heir = ancestry.find((each) => each.isConnected);
  ancestry = [];
  if (document.activeElement !== document.body || !(heir instanceof HTMLElement)) return;
  if (!heir.hasAttribute("tabindex") && heir.tabIndex < 0) {
    heir.tabIndex = -1;
    heir.toggleAttribute("data-holds-focus");
    const release = (): void => ["tabindex", "data-holds-focus"].forEach((name) => heir.removeAttribute(name));
    heir.addEventListener("blur", release, { once: true });
  }
  heir.focus({ preventScroll: true });
}

export function watchFocus(): void {
  const early = { capture: true };
  addEventListener("focusin", onFocus, early);
  addEventListener("pointerdown", ({ target }) => (touched = target instanceof Element ? target : undefined), early);
  addEventListener("keyup", ({ key }) => key === "Escape" && (touched = undefined), early);
  new MutationObserver(rescueFocus).observe(document.body, { childList: true, subtree: true });
}
