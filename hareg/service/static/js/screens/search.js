// All that a search finds, grouped by how it matched.

import { find, get } from "../api.js";
import { empty, grouped, h, section } from "../dom.js";
import { addWordLink, hitAddress, linkedSummary, notes, summary } from "../parts/synsets.js";
import { labelOf } from "../session.js";

const MATCHES = {
  word: "This word",
  translation: "Its translations",
  prefix: "Words that begin so",
  transliteration: "Words that sound so",
  gloss: "In a gloss",
};

function row(hit) {
  const options = { lemma: hit.lemma, href: hitAddress(hit), tag: labelOf(hit.synset.lexicon) };
  return h("li", summary(hit.synset, options));
}

export default async function search({ query: { q = "" } }) {
  const [{ results }, named] = await Promise.all([get("search", { q, limit: 60 }), find([q])]);
  const synset = named.get(q);
  const known = synset || results.some(({ match }) => match === "word");
  return h(
    "div.reading",
    h("div.heading", h("h1", "Search for ", h("q", { dir: "auto" }, q)), !known && addWordLink(q)),
    synset && section("The entry of this name", null, linkedSummary(synset)),
    grouped(results, (hit) => hit.match).map(([match, hits]) =>
      section(MATCHES[match], null, h("ul.rows", hits.map(row))),
    ),
    !synset &&
      !results.length &&
      empty("Nothing matches. Try the start of the word, or its English."),
    notes(results.map((hit) => hit.synset)),
  );
}
