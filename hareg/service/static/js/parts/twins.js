// The same concept in another lexicon. What a screen asks for in one go takes one request.

import { find } from "../api.js";
import { events } from "../router.js";
import { session } from "../session.js";

const known = new Map();
let batch;

events.addEventListener("session", () => known.clear());

export async function twinIn(lexicon, { ili }) {
  if (!lexicon || !ili) return undefined;
  const name = `${lexicon}:${ili}`;
  if (!known.has(name)) {
    batch ??= { names: [], found: new Promise((resume) => setTimeout(resume)).then(ask) };
    batch.names.push(name);
    known.set(name, batch.found);
  }
  return (await known.get(name)).get(name);
}

function ask() {
  const { names } = batch;
  batch = null;
  // A page is still of use without its translations.
  return find(names).catch(() => new Map());
}

/** English for a synset of another language; for an English one, the working lexicon's. */
export function twin(synset) {
  const other = synset.lexicon === session.english?.id ? session.working : session.english;
  return twinIn(other?.id !== synset.lexicon && other?.id, synset);
}
