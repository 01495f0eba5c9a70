import type { LifeSettings } from "./schemas/life";

export type { Atomic, Desire, Intention, LifeSettings, Placing } from "./schemas/life";

export const lifeOf = ({ life }: { life?: Partial<LifeSettings> }): LifeSettings => ({
  reach: 150,
  spread: 20,
  ...life,
});
