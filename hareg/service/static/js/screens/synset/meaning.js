// The head of an entry: its words, gloss and examples, and the same in the other language.

import { address } from "../../api.js";
import { empty, h, joined, link } from "../../dom.js";
import { action, opener, slot } from "../../parts/editor.js";
import { altered, field, lines, select, textarea } from "../../parts/fields.js";
import { picker } from "../../parts/picker.js";
import { isBroader } from "../../parts/relations.js";
import { englishFor } from "../../parts/suggestions.js";
import {
  PARTS_OF_SPEECH,
  comma,
  examples,
  partOfSpeech,
  synsetLink,
  wordAddress,
  written,
} from "../../parts/synsets.js";
import { labelOf, languageName, session } from "../../session.js";

export function meaningEditor(synset) {
  const lang = synset.language;
  return {
    fields: [
      field("Gloss", textarea("gloss", synset.gloss, { lang })),
      field(
        "Examples",
        textarea("examples", synset.examples.join("\n"), { lang, rows: 3 }),
        "One sentence a line.",
      ),
      field("Part of speech", select("pos", Object.entries(PARTS_OF_SPEECH), synset.pos)),
    ],
    edits(values) {
      const typed = [...new Set(lines(values.examples))];
      const before = lines(synset.examples.join("\n"));
      const changes = altered(
        { gloss: values.gloss, pos: values.pos, examples: typed },
        { ...synset, examples: before },
      );
      // Examples that are only added or removed go one by one, and so leave a colleague's alone.
      const added = typed.filter((text) => !before.includes(text));
      const removed = synset.examples.filter((text) => !typed.includes(text));
      const implied = [...synset.examples.filter((text) => typed.includes(text)), ...added];
      const singly = changes.examples && implied.join("\n") === typed.join("\n");
      if (singly) delete changes.examples;
      const example = (op) => (text) => singly && { op, synset: synset.id, text };
      return [
        Object.keys(changes).length > 0 && { op: "update_synset", synset: synset.id, ...changes },
        ...removed.map(example("remove_example")),
        ...added.map(example("add_example")),
      ];
    },
    blame: (edit, name) =>
      edit.text ? "examples" : (name ?? ["gloss", "examples", "pos"].find((each) => each in edit)),
  };
}

export function englishEditor({ synset, links, proposals }) {
  const english = picker("english", "English equivalent", {
    lexicon: session.english.id,
    allow: ({ ili }) => ili !== synset.ili,
    required: true,
  });
  const hypernyms = links.filter(({ relation }) => isBroader(relation)).map(({ target }) => target);
  english.suggest(englishFor(synset, { hypernyms, proposals }));
  return {
    fields: english,
    edits: (values) => [{ op: "update_synset", synset: synset.id, english: values.english }],
    blame: () => "english",
  };
}

const source = (synset) => `${languageName(synset.language)} · ${labelOf(synset.lexicon)}`;

export const definition = (synset) => [
  synset.gloss
    ? h("p.definition", written("text", synset.gloss, synset.language))
    : empty("No gloss."),
  examples(synset),
];

export function meaning({ synset }, editable) {
  const { lemmas, language, status } = synset;
  const heads = lemmas.map((lemma) =>
    link(wordAddress(lemma, language), written("words", lemma, language)),
  );
  return h(
    "div",
    h(
      "div.heading",
      h("p.eyebrow", source(synset)),
      editable && opener("meaning", "Edit", () => meaningEditor(synset), "Edit gloss and examples"),
    ),
    h("h1.headword", heads.length ? joined(heads, comma(language)) : synset.name),
    h(
      "p.facts",
      partOfSpeech(synset.pos),
      " ",
      h(`span.badge.${status}`, status),
      " ",
      h("span.tag", [synset.name, synset.ili].filter(Boolean).join(" · ")),
    ),
    definition(synset),
    slot("meaning"),
  );
}

export const equivalent = (other, tools) => [
  h("div.heading", h("p.eyebrow", source(other)), tools),
  h("p.headword", synsetLink(other, 5)),
  h("p.facts", partOfSpeech(other.pos), " ", h("span.tag", other.name)),
  definition(other),
];

function wordless(synset) {
  const { working } = session;
  if (working.id === synset.lexicon) return null;
  const add = h("a.button", { href: address("/new", { english: synset.id }) }, "Add a word for it");
  return h(
    "div.other",
    h("p.eyebrow", labelOf(working.id)),
    empty("No word for this concept yet."),
    session.mayEdit(working.id) && add,
  );
}

export function otherLanguage(detail, other, editable) {
  const { synset } = detail;
  if (!session.english) return null;
  if (synset.lexicon === session.english.id)
    return other ? h("div.other", equivalent(other)) : wordless(synset);
  const unlinking = [{ op: "update_synset", synset: synset.id, english: "" }];
  const tools =
    editable &&
    h(
      "div.tools",
      opener(
        "english",
        other ? "Change" : "Link to English",
        () => englishEditor(detail),
        other && "Change the English equivalent",
      ),
      synset.ili &&
        action("unlink-english", "Unlink", unlinking, { "aria-label": "Unlink from English" }),
    );
  const none = [
    h("div.heading", h("p.eyebrow", "English"), tools),
    empty("Not linked to an English concept."),
  ];
  return h("div.other", other ? equivalent(other, tools) : none, slot("english"));
}
