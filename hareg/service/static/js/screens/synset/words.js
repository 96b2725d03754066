// The words of an entry: adding, ordering, respelling, moving and removing them.

import { counted, h, link, percent, section } from "../../dom.js";
import { action, movers, opener, slot } from "../../parts/editor.js";
import {
  FieldError,
  altered,
  field,
  input,
  lines,
  row,
  select,
  textarea,
  wordList,
} from "../../parts/fields.js";
import { picker } from "../../parts/picker.js";
import { badge, examples, wordAddress, written } from "../../parts/synsets.js";

const STATUSES = ["draft", "reviewed", "rejected"].map((status) => [status, status]);

const senseEditor = (sense, lang) => ({
  fields: [
    row(
      field(
        "Spelling",
        input("lemma", sense.lemma, { lang, required: true }),
        "In this entry only.",
      ),
      field("Status", select("status", STATUSES, sense.status)),
      field("Times met in a corpus", input("count", sense.count, { inputmode: "numeric" })),
    ),
    field(
      "Examples of this word",
      textarea("examples", sense.examples.join("\n"), { lang }),
      "One sentence a line.",
    ),
  ],
  edits({ lemma, status, count, examples: typed }) {
    if (!/^\d*$/.test(count)) throw new FieldError("count", "Give a whole number.");
    const changes = altered({ lemma, status, count: Number(count), examples: lines(typed) }, sense);
    return [Object.keys(changes).length > 0 && { op: "update_sense", sense: sense.id, ...changes }];
  },
  blame: (edit, name) => name ?? "lemma",
});

/** A picker for another entry of the same lexicon and part of speech. */
export const siblingPicker = (synset, label, hint) =>
  picker("target", label, {
    lexicon: synset.lexicon,
    allow: ({ id, pos }) => id !== synset.id && pos === synset.pos,
    required: true,
    hint,
  });

const moveEditor = (sense, synset) => ({
  fields: siblingPicker(
    synset,
    "Move to the entry",
    "The word keeps its examples and its own links.",
  ),
  submit: "Move the word",
  edits: ({ target }) => [{ op: "move_sense", sense: sense.id, target }],
  blame: () => "target",
});

const addition = (synset) => ({
  fields: field(
    "Word",
    input("word", "", { lang: synset.language, required: true }),
    "Several may have commas between.",
  ),
  submit: "Add word",
  edits: ({ word }) =>
    wordList(word).map((each) => ({ op: "add_sense", synset: synset.id, word: each })),
  blame: () => "word",
});

function senseRow({ synset, senses }, at, editable) {
  const sense = senses[at];
  const { id, lemma, forms, rank, count, confidence, key, frames } = sense;
  const { language } = synset;
  const facts = [
    `sense ${rank}`,
    forms.length > 0 && `also ${forms.join(", ")}`,
    count > 0 && `met ${counted(count, "time")}`,
    confidence !== null && `${percent(confidence)} likely`,
    key,
  ];
  const reorder = (words) => ({ op: "reorder_words", synset: synset.id, words });
  const tools = () => [
    movers(
      senses.map((each) => each.lemma),
      at,
      lemma,
      reorder,
    ),
    opener(`edit-${id}`, "Edit", () => senseEditor(sense, language), `Edit ${lemma}`),
    opener(`move-${id}`, "Move", () => moveEditor(sense, synset), `Move ${lemma} to another entry`),
    action(`remove-${id}`, "Remove", [{ op: "delete_sense", sense: id }], {
      "aria-label": `Remove ${lemma}`,
    }),
  ];
  return h(
    "li.stacked",
    h(
      "div.heading",
      h(
        "p",
        link(wordAddress(lemma, language), written("words", lemma, language)),
        " ",
        badge(sense.status),
        " ",
        h("span.tag", facts.filter(Boolean).join(" · ")),
      ),
      editable && h("div.tools", tools()),
    ),
    examples({ examples: [...sense.examples, ...frames], language }),
    slot(`edit-${id}`),
    slot(`move-${id}`),
  );
}

export const wordSection = (detail, editable) =>
  section(
    "Words",
    editable && opener("add-word", "Add a word", () => addition(detail.synset)),
    slot("add-word"),
    h(
      "ul.rows",
      detail.senses.map((sense, at) => senseRow(detail, at, editable)),
    ),
  );
