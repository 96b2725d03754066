// How synsets are written and addressed wherever they appear.

import { address } from "../api.js";
import { fill, h, link } from "../dom.js";
import { labelOf, session } from "../session.js";
import { twin } from "./twins.js";

export const PARTS_OF_SPEECH = {
  n: "noun",
  v: "verb",
  a: "adjective",
  r: "adverb",
  t: "phrase",
  c: "conjunction",
  p: "adposition",
  x: "other",
  u: "unknown",
};

export const synsetAddress = (id) => `/synset/${encodeURIComponent(id)}`;

export const wordAddress = (word, lang) => address(`/word/${encodeURIComponent(word)}`, { lang });

export const hitAddress = ({ lemma, match, synset }) =>
  ["gloss", "translation"].includes(match)
    ? synsetAddress(synset.id)
    : wordAddress(lemma, synset.language);

export const comma = (language) => (["am", "ti"].includes(language) ? "፣ " : ", ");

export const wordsOf = (synset, most = 4) =>
  synset.lemmas.slice(0, most).join(comma(synset.language)) || synset.name;

/** Users' text in its language, kept from reordering the text around it. */
export const written = (kind, text, lang) => text && h(`span.${kind}`, { lang, dir: "auto" }, text);

export const words = (synset, most) => written("words", wordsOf(synset, most), synset.language);

export const partOfSpeech = (pos) => h("span.pos", PARTS_OF_SPEECH[pos]);

export const badge = (status) => status !== "reviewed" && h(`span.badge.${status}`, status);

/** The synset's words in the other language, filled in when they come; `otherwise` if none do. */
export function beside(synset, most = 2, otherwise = null) {
  const place = h("span.beside");
  twin(synset).then((other) => fill(place, other ? words(other, most) : otherwise));
  return place;
}

/** The synset's gloss or, where it has none, that of its English equivalent. */
export function gloss(synset) {
  const place = h("span.gloss", written("text", synset.gloss, synset.language));
  if (!synset.gloss)
    twin(synset).then((other) =>
      fill(place, other && written("text", other.gloss, other.language)),
    );
  return place;
}

export const synsetLink = (synset, most) => link(synsetAddress(synset.id), words(synset, most));

/** Words, translation and part of speech on one line, and the gloss below. */
export function summary(synset, { lemma, tag, href } = {}) {
  const head = lemma ? written("words", lemma, synset.language) : words(synset);
  return h(
    "span.summary",
    h(
      "span.line",
      href ? link(href, head) : head,
      " ",
      beside(synset),
      " ",
      partOfSpeech(synset.pos),
      " ",
      tag && h("span.tag", tag),
    ),
    " ",
    gloss(synset),
  );
}

export const linkedSummary = (synset, more) =>
  summary(synset, { href: synsetAddress(synset.id), ...more });

export const examples = (synset) =>
  h(
    "ul.examples",
    synset.examples.map((text) => h("li", written("text", text, synset.language))),
  );

/** What the lexicons of these synsets say of themselves, such as that nobody has checked them. */
export function notes(synsets) {
  const noted = [...new Set(synsets.map((synset) => synset.lexicon))].filter(
    (id) => session.lexicon(id)?.note,
  );
  return noted.map((id) => h("p.note", h("b", `${labelOf(id)}: `), session.lexicon(id).note));
}

export const addWordLink = (word) =>
  session.mayEdit(session.working?.id) &&
  h("a.button", { href: address("/new", { word }) }, `Add to ${labelOf(session.working.id)}`);
