import { idFromBits, type IdSource } from "../../engine/model/new-ids";

/** By chance, so that an id is never used twice, even by two people at once. */
export const randomId: IdSource = () => idFromBits(crypto.getRandomValues(new Uint32Array(2)));
