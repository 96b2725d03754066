// A word: its senses in each lexicon, with English beside them.

import { details, lookup } from "../api.js";
import { empty, grouped, h, later, link, section } from "../dom.js";
import { movers, opener, slot } from "../parts/editor.js";
import { altered, field, input, wordList } from "../parts/fields.js";
import {
  addWordLink,
  badge,
  comma,
  examples,
  notes,
  partOfSpeech,
  synsetLink,
  wordAddress,
  written,
} from "../parts/synsets.js";
import { twin } from "../parts/twins.js";
import { go, refresh } from "../router.js";
import { labelOf, session } from "../session.js";

const described = (synset, ...more) => [
  h("p", synsetLink(synset, 8), " ", more),
  h("p.gloss", written("text", synset.gloss, synset.language)),
  examples({ ...synset, examples: synset.examples.slice(0, 2) }),
];

function wordEditor(word, forms, language) {
  const before = { lemma: word.word, forms };
  return {
    fields: [
      field(
        "Spelling",
        input("lemma", word.word, { lang: language, required: true }),
        "Changes in all of its senses.",
      ),
      field(
        "Other forms",
        input("forms", forms.join(comma(language)), { lang: language }),
        "Irregular forms and variant spellings, with commas between. They find this word too.",
      ),
    ],
    edits(values) {
      const changes = altered({ lemma: values.lemma, forms: wordList(values.forms) }, before);
      before.respelt = changes.lemma;
      return [Object.keys(changes).length > 0 && { op: "update_word", ...word, ...changes }];
    },
    done: () => (before.respelt ? go(wordAddress(before.respelt, language)) : refresh()),
  };
}

async function entry(lexicon, senses) {
  const [{ lemma, synset, id }] = senses;
  const editable = session.mayEdit(lexicon.id);
  const forms = editable
    ? ((await details(synset.id)).senses.find((sense) => sense.id === id)?.forms ?? [])
    : [];
  const word = { lexicon: lexicon.id, word: lemma, pos: synset.pos };
  const key = `word-${lexicon.id}-${lemma}-${synset.pos}`;
  const ids = senses.map((sense) => sense.id);
  const deletion = () => ({
    fields: h(
      "p",
      `This takes ${lemma} out of each entry below. The entries stay, and you can undo it.`,
    ),
    submit: "Delete the word",
    danger: true,
    edits: () => [{ op: "delete_word", ...word }],
  });
  const row = (sense, at) =>
    h(
      "li",
      h("div", described(sense.synset, badge(sense.status))),
      h(
        "div.other",
        later(
          twin(sense.synset).then((other) => other && described(other)),
          "",
        ),
      ),
      h(
        "div.tools",
        editable &&
          movers(ids, at, `sense ${at + 1}`, (order) => ({ op: "reorder_senses", senses: order })),
      ),
    );
  return h(
    "div.word",
    h(
      "div.heading",
      h(
        "h3",
        written("words", lemma, lexicon.language),
        " ",
        partOfSpeech(synset.pos),
        " ",
        written("forms", forms.join(comma(lexicon.language)), lexicon.language),
      ),
      editable &&
        h(
          "div.tools",
          opener(
            key,
            "Edit",
            () => wordEditor(word, forms, lexicon.language),
            `Edit the word ${lemma}`,
          ),
          opener(`delete-${key}`, "Delete", deletion, `Delete the word ${lemma}`),
        ),
    ),
    slot(key),
    slot(`delete-${key}`),
    h("ol.senses", senses.map(row)),
  );
}

async function inLexicon(lexicon, word) {
  const senses = await lookup(word, { lexicon: lexicon.id });
  if (!senses.length) return null;
  const words = grouped(senses, ({ lemma, synset }) => `${lemma} ${synset.pos}`);
  const entries = await Promise.all(words.map(([, own]) => entry(lexicon, own)));
  const synsets = senses.map(({ synset }) => synset);
  const twins = (await Promise.all(synsets.map(twin))).filter(Boolean);
  return section(labelOf(lexicon.id), null, notes([...synsets, ...twins]), entries);
}

export default async function word({ name, query: { lang } }) {
  const { enabled, working } = session;
  const lexicons = enabled
    .filter((lexicon) => !lang || lexicon.language === lang)
    .sort((a, b) => (b === working) - (a === working));
  const sections = (await Promise.all(lexicons.map((lexicon) => inLexicon(lexicon, name)))).filter(
    Boolean,
  );
  return [
    h(
      "div.heading",
      h("h1.headword", written("words", name, lang)),
      (!lang || lang === working?.language) && addWordLink(name),
    ),
    sections,
    !sections.length &&
      empty(
        "No lexicon has this word. ",
        link(`/search?${new URLSearchParams({ q: name })}`, "Search for it"),
        ".",
      ),
  ];
}
