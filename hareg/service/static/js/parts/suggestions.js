// Likely English equivalents and hypernyms for an entry, from what the wordnets already hold.

import { find, get, lookup } from "../api.js";
import { percent } from "../dom.js";
import { labelOf, session } from "../session.js";
import { wordsOf } from "./synsets.js";
import { twinIn } from "./twins.js";

const english = (synset) => twinIn(session.english?.id, synset);

/** The English synsets that a dictionary import proposed, each with its chance. */
export async function proposed(proposals) {
  const synsets = await Promise.all(proposals.map(english));
  const offers = synsets.map((synset, at) => ({
    synset,
    reason: `${percent(proposals[at].confidence)} likely`,
  }));
  return offers.filter(({ synset }) => synset);
}

async function byWord(word, { language, pos }) {
  const senses = await lookup(word, { lang: language, pos });
  const reason = (sense) => `${sense.lemma} in ${labelOf(sense.synset.lexicon)}`;
  return Promise.all(
    senses.map(async (sense) => ({ synset: await english(sense.synset), reason: reason(sense) })),
  );
}

async function byHypernym(hypernym, lexicon) {
  const above = await english(hypernym);
  if (!above) return [];
  const { synsets } = await get("related", { synset: above.id, relation: "hyponym" });
  const taken = await find(synsets.map(({ ili }) => `${lexicon}:${ili}`));
  const free = synsets.filter(({ ili }) => !taken.has(`${lexicon}:${ili}`));
  return free.map((synset) => ({ synset, reason: `a kind of ${wordsOf(above, 1)}` }));
}

export async function englishFor(entry, { hypernyms = [], proposals = [] } = {}) {
  const groups = await Promise.all([
    proposed(proposals),
    ...entry.lemmas.slice(0, 5).map((word) => byWord(word, entry)),
    ...hypernyms.slice(0, 2).map((hypernym) => byHypernym(hypernym, entry.lexicon)),
  ]);
  return groups.flat().filter(({ synset }) => synset);
}

/** On each way up from the English equivalent, the nearest concept that the lexicon has. */
export async function hypernymsFor(entry, lexicon) {
  const start = entry && (await english(entry));
  if (!start) return [];
  const { ways } = await get("ways-to-root", { synset: start.id });
  const nearest = ways.map(async (way) => {
    const own = await Promise.all(way.slice(1).map((step) => twinIn(lexicon, step)));
    return own.find(Boolean);
  });
  const found = (await Promise.all(nearest)).filter(Boolean);
  return found.map((synset) => ({ synset, reason: `above ${wordsOf(start, 1)} in English` }));
}
