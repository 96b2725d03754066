// A new entry: its words, meaning and place, in one change.

import { address, find, lookup } from "../api.js";
import { distinct, fill, h, link } from "../dom.js";
import { changeForm } from "../parts/editor.js";
import { checkbox, field, input, lines, row, select, textarea, wordList } from "../parts/fields.js";
import { picker } from "../parts/picker.js";
import { englishFor, hypernymsFor } from "../parts/suggestions.js";
import { PARTS_OF_SPEECH, linkedSummary, synsetAddress } from "../parts/synsets.js";
import { twinIn } from "../parts/twins.js";
import { go } from "../router.js";
import { labelOf, languageName, session } from "../session.js";

export const still = true;

function edits(lexicon, { words, pos, gloss, examples, english, hypernym, reviewed }) {
  const content = {
    pos,
    words: wordList(words),
    gloss,
    examples: lines(examples),
    english: english || null,
  };
  return [
    {
      op: "add_synset",
      ref: "the new entry",
      lexicon,
      ...content,
      status: reviewed ? "reviewed" : "draft",
    },
    hypernym && { op: "link", source: "the new entry", relation: "hypernym", target: hypernym },
  ];
}

export default async function newEntry({ query }) {
  const { working } = session;
  if (!working || working.locked) {
    const cause = working ? `${labelOf(working.id)} is read-only.` : "There is no lexicon yet.";
    return [
      h("h1", "New entry"),
      h("p.notice", `${cause} `, link("/lexicons", "Choose or create a lexicon"), "."),
    ];
  }
  const { id: lexicon, language: lang } = working;
  const given = await find([query.english, query.hypernym].filter(Boolean));
  const [equivalent, above] = [given.get(query.english), given.get(query.hypernym)];

  const words = input("words", query.word, {
    lang,
    required: true,
    "data-start": true,
    onchange: advise,
  });
  const pos = select(
    "pos",
    Object.entries(PARTS_OF_SPEECH),
    (equivalent ?? above)?.pos ?? query.pos,
    { onchange: advise },
  );
  const existing = h("div", { role: "status" });
  const english = picker("english", "English equivalent", {
    lexicon: session.english?.id,
    chosen: equivalent,
    hint: "Optional. It ties the entry to the same concept in other languages.",
    onpick(synset) {
      if (synset && !hypernym.picked && pos.value !== "r") pos.value = synset.pos;
      advise();
    },
  });
  const hypernym = picker("hypernym", "Hypernym", {
    lexicon: [lexicon, ...working.depends].join(),
    chosen: above,
    allow: (synset) => synset.pos === pos.value,
    hint: "Optional. What is this a kind of?",
    onpick: advise,
  });
  english.hidden = !session.english;

  async function advise() {
    const entry = { lexicon, language: lang, pos: pos.value, lemmas: wordList(words.value) };
    english.suggest(englishFor(entry, { hypernyms: hypernym.picked ? [hypernym.picked] : [] }));
    hypernym.suggest(hypernymsFor(english.picked, lexicon));
    const senses = entry.lemmas
      .slice(0, 5)
      .map((word) => lookup(word, { lexicon }).catch(() => []));
    const same = english.picked && (await twinIn(lexicon, english.picked));
    const found = [same, ...(await Promise.all(senses)).flat().map((sense) => sense.synset)].filter(
      Boolean,
    );
    const rows = distinct(found, (synset) => synset.id).map((synset) =>
      h("li", linkedSummary(synset)),
    );
    fill(existing, rows.length > 0 && [h("h2", "Already in this lexicon"), h("ul.rows", rows)]);
  }

  advise();
  const form = changeForm({
    fields: [
      row(
        field(
          "Words",
          words,
          `${languageName(lang)} synonyms for one meaning, with commas between.`,
        ),
        field("Part of speech", pos),
      ),
      field("Gloss", textarea("gloss", "", { lang }), "What it means."),
      field("Examples", textarea("examples", "", { lang }), "One sentence a line."),
      english,
      hypernym,
      checkbox("reviewed", "Mark as reviewed, not as a draft"),
    ],
    submit: "Create entry",
    actions: h("button", { value: "another" }, "Create and add another"),
    edits: (values) => edits(lexicon, values),
    blame: (edit, name) => (edit.op === "link" ? "hypernym" : name),
    done: ({ created }, submitter) =>
      go(
        submitter?.value
          ? address("/new", { pos: pos.value, hypernym: hypernym.picked?.id })
          : synsetAddress(created[0]),
      ),
  });
  return [
    h("h1", "New entry"),
    h("p.lead", `In ${labelOf(lexicon)}.`),
    h("div.columns", form, existing),
  ];
}
