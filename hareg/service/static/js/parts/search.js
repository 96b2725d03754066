// What a search box offers while the user types.

import { get } from "../api.js";
import { distinct } from "../dom.js";
import { session } from "../session.js";

/** Whole words first; then the working lexicon's, which English beginnings would crowd out. */
export async function searchHits(q) {
  const [all, own] = await Promise.all([
    get("search", { q, limit: 10 }),
    get("search", { q, limit: 4, lexicon: session.working?.id }),
  ]);
  const whole = all.results.filter(({ match }) => match === "word");
  const near = own.results.filter(({ match }) => match !== "gloss");
  return distinct([...whole, ...near, ...all.results], (hit) => `${hit.lemma} ${hit.synset.id}`);
}
