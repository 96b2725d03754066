// What can be done to an entry as a whole: settle its status, merge, split or delete it.

import { address } from "../../api.js";
import { counted, h, link } from "../../dom.js";
import { action, opener, slot } from "../../parts/editor.js";
import { checkbox, field, row, select, textarea } from "../../parts/fields.js";
import { picker } from "../../parts/picker.js";
import { synsetAddress } from "../../parts/synsets.js";
import { go } from "../../router.js";
import { session } from "../../session.js";
import { siblingPicker } from "./words.js";

const VERDICTS = { reviewed: "Mark as reviewed", draft: "Return to draft", rejected: "Reject" };
const FATES = [
  ["stays", "stays here"],
  ["moves", "moves to the new entry"],
  ["both", "is in both"],
];

function merging(synset) {
  const target = siblingPicker(
    synset,
    "Merge into",
    "That entry gains this one's words, gloss, examples, links and comments.",
  );
  return {
    fields: target,
    submit: "Merge entries",
    edits: (values) => [{ op: "merge_synsets", source: synset.id, target: values.target }],
    blame: () => "target",
    done: () => go(synsetAddress(target.picked.id)),
  };
}

function splitting({ synset, senses }) {
  const lemmas = senses.map(({ lemma }) => lemma);
  const usual = lemmas.length > 1 ? "stays" : "both";
  return {
    fields: [
      h("p", "The new entry gets the same hypernyms."),
      row(lemmas.map((lemma, at) => field(lemma, select(`word${at}`, FATES, usual)))),
      field("Gloss of the new entry", textarea("gloss", "", { lang: synset.language })),
      synset.examples.length > 0 &&
        h(
          "fieldset",
          h("legend", "Examples that move"),
          synset.examples.map((text, at) => checkbox(`example${at}`, text)),
        ),
      session.english &&
        picker("english", "Its English equivalent", { lexicon: session.english.id }),
    ],
    submit: "Split entry",
    edits(values) {
      const fated = (fate) => lemmas.filter((lemma, at) => values[`word${at}`] === fate);
      const examples = synset.examples.filter((text, at) => values[`example${at}`]);
      const content = { gloss: values.gloss, examples, english: values.english || null };
      return [
        {
          op: "split_synset",
          synset: synset.id,
          words: fated("moves"),
          shared: fated("both"),
          ...content,
        },
      ];
    },
    done: ({ created }) => go(synsetAddress(created[0])),
  };
}

const deleting = ({ synset, senses, links }) => ({
  fields: h(
    "p",
    `This deletes the entry with its ${counted(senses.length, "word")} and ${counted(links.length, "link")}. You can undo it from the history.`,
  ),
  submit: "Delete entry",
  danger: true,
  edits: () => [{ op: "delete_synset", synset: synset.id }],
  done: () => go(address("/history", { lexicon: synset.lexicon })),
});

export function toolbar(detail, editable) {
  const { synset, locked } = detail;
  const quiet = (href, text) => h("a.button.quiet", { href }, text);
  const compare =
    synset.status !== "rejected" &&
    quiet(address("/compare", { a: synset.lemmas[0] ?? synset.id, sense_a: synset.id }), "Compare");
  if (!editable) {
    const cause = locked
      ? ["Read-only: its ", link("/lexicons", "lexicon"), " is locked."]
      : "Sign in to edit.";
    return h("div.toolbar", h("p.hint", cause), compare);
  }
  const verdicts = Object.entries(VERDICTS)
    .filter(([status]) => status !== synset.status)
    .map(([status, text]) =>
      action(`status-${status}`, text, [{ op: "update_synset", synset: synset.id, status }]),
    );
  const narrower = address("/new", { lexicon: synset.lexicon, hypernym: synset.id });
  return [
    h(
      "div.toolbar",
      h("div.tools", verdicts),
      h(
        "div.tools",
        compare,
        "nv".includes(synset.pos) && quiet(narrower, "Add a narrower entry"),
        opener("merge", "Merge", () => merging(synset)),
        opener("split", "Split", () => splitting(detail)),
        opener("delete", "Delete", () => deleting(detail)),
      ),
    ),
    ["merge", "split", "delete"].map(slot),
  ];
}
