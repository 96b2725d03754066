// An entry's links, by relation, and the form that adds one.

import { empty, fill, grouped, h, section, spoken } from "../../dom.js";
import { action, opener, slot } from "../../parts/editor.js";
import { field, input, options, row, select } from "../../parts/fields.js";
import { paged } from "../../parts/paged.js";
import { picker } from "../../parts/picker.js";
import { EVERYDAY, inOrder, reading, term } from "../../parts/relations.js";
import { hypernymsFor } from "../../parts/suggestions.js";
import { linkedSummary, wordsOf } from "../../parts/synsets.js";
import { session } from "../../session.js";

const SAME_PART_OF_SPEECH = [
  "hypernym",
  "hyponym",
  "troponym",
  "instance_hypernym",
  "instance_hyponym",
];

function relationSelect(synset, names, onchange) {
  const unfit = synset.pos === "v" ? "hyponym" : "troponym";
  const everyday = Object.keys(EVERYDAY).filter((name) => name !== unfit);
  const others = names.filter((name) => !(name in EVERYDAY)).sort();
  return h(
    "select",
    { name: "relation", onchange },
    options(
      everyday.map((name) => [name, `${term(name)}: ${wordsOf(synset, 1)} ${reading(name)}…`]),
    ),
    h("optgroup", { label: "Others" }, options(others.map((name) => [name, spoken(name)]))),
  );
}

const wordChoices = (synset) => [
  ["", "Automatic"],
  ...(synset?.lemmas ?? []).map((lemma) => [lemma, lemma]),
];

function linkEditor(synset, relations) {
  const relation = relationSelect(synset, Object.keys(relations), adapt);
  const target = picker("target", "Target", {
    lexicon: [synset.lexicon, ...session.lexicon(synset.lexicon).depends].join(),
    allow: ({ id, pos }) =>
      id !== synset.id && (pos === synset.pos || !SAME_PART_OF_SPEECH.includes(relation.value)),
    required: true,
    hint: "Another entry of this lexicon.",
    onpick: adapt,
  });
  const targetWord = select("target_word", []);
  const ends = row(
    field("From the word", select("source_word", wordChoices(synset))),
    field("To the word", targetWord),
  );
  const label = field("Name of the relation", input("label"));

  function adapt() {
    fill(targetWord, options(wordChoices(target.picked)));
    ends.hidden = relations[relation.value] === "synset" || !target.picked;
    label.hidden = !relation.value.startsWith("other");
    target.suggest(hypernymsFor(relation.value === "hypernym" && synset, synset.lexicon));
  }

  adapt();
  return {
    fields: [field("Relation", relation), target, ends, label],
    submit: "Add link",
    edits: ({ why, source_word, target_word, ...link }) => [
      {
        op: "link",
        source: synset.id,
        ...link,
        source_word: source_word || null,
        target_word: target_word || null,
      },
    ],
    blame: (edit, name) => name ?? "target",
  };
}

function linkRow(synset, link, editable) {
  const { relation, target, source_word, target_word, label } = link;
  const between = source_word && `${source_word} ↔ ${target_word}`;
  const tag = [label, between, target.status === "rejected" && "rejected"]
    .filter(Boolean)
    .join(" · ");
  const removal = [{ op: "unlink", source: synset.id, ...link, target: target.id }];
  const name = `Remove the ${term(relation).toLowerCase()} ${wordsOf(target, 1)}`;
  return h(
    "li",
    linkedSummary(target, { tag }),
    editable && action(name, "Remove", removal, { "aria-label": name }),
  );
}

export function linkSection({ synset, links }, editable, relations) {
  const groups = grouped(inOrder(links), ({ relation }) => relation).map(([relation, group]) => [
    h("dt", term(relation), " ", h("span.hint", reading(relation))),
    h(
      "dd",
      paged(
        "ul.rows.compact",
        group,
        (page) => page.map((link) => linkRow(synset, link, editable)),
        12,
      ),
    ),
  ]);
  return section(
    "Links",
    editable && opener("link", "Add a link", () => linkEditor(synset, relations)),
    slot("link"),
    links.length ? h("dl.links", groups) : empty("No links yet."),
  );
}
