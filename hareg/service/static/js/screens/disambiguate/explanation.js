// One word of a text: its sense, the evidence for it, and the form that corrects it.

import { lookup } from "../../api.js";
import { distinct, fill, h, later, percent, section } from "../../dom.js";
import { changeForm } from "../../parts/editor.js";
import { FieldError } from "../../parts/fields.js";
import { picker } from "../../parts/picker.js";
import { linkedSummary, summary, written } from "../../parts/synsets.js";
import { events, refresh } from "../../router.js";
import { session } from "../../session.js";
import { evidenceOf } from "./evidence.js";

const SENTENCES = new Intl.Segmenter(undefined, { granularity: "sentence" });
const REACH = 1000; // How far from the word its sentence may extend.

function sentenceOf({ start, end }, letters) {
  const before = letters.slice(Math.max(start - REACH, 0), start).join("");
  const { segment, index } = SENTENCES.segment(
    before + letters.slice(start, end + REACH).join(""),
  ).containing(before.length);
  return { sentence: segment.trimEnd(), start: [...before.slice(index)].length };
}

/** Keep the word's mark in step with its correction, through any undo and redo. */
function track(token, sense, changeId, redraw) {
  let [latest, other] = [changeId, token.corrected];
  token.corrected = sense;
  events.addEventListener("changed", ({ detail: change }) => {
    if (change.undoes !== latest) return;
    [latest, other, token.corrected] = [change.id, token.corrected, other];
    redraw();
  });
  redraw();
}

async function correction(token, { letters, lang }, redraw) {
  const weighed = [token, ...token.alternatives].filter(({ synset }) => synset);
  const senses = await lookup(token.text, { lang }).catch(() => []);
  const synsets = distinct(
    [...weighed, ...senses].map(({ synset }) => synset),
    ({ id }) => id,
  );
  const chance = (id) => weighed.find(({ synset }) => synset.id === id)?.confidence;
  const line = (synset) =>
    summary(synset, { tag: chance(synset.id) !== undefined && percent(chance(synset.id)) });
  if (!session.curator)
    return h(
      "ul.rows.compact",
      synsets.map((synset) => h("li", line(synset))),
    );

  const current = token.corrected ?? token.synset;
  const radio = (synset) =>
    h(
      "label.choice",
      h("input", {
        type: "radio",
        name: "choice",
        value: synset.id,
        checked: synset.id === current?.id,
      }),
      line(synset),
    );
  const lexicon = session.enabled
    .filter(({ language }) => language === lang)
    .map(({ id }) => id)
    .join();
  const another = picker("another", "Or another entry", { lexicon });
  let sense;
  return changeForm({
    fields: [h("fieldset", h("legend", "Which sense is right?"), synsets.map(radio)), another],
    submit: "Save as a training example",
    edits({ choice }) {
      sense = another.picked ?? synsets.find(({ id }) => id === choice);
      if (!sense) throw new FieldError("another", "Choose a sense.");
      return [
        {
          op: "add_label",
          word: token.lemma,
          lang,
          ...sentenceOf(token, letters),
          sense: sense.id,
        },
      ];
    },
    done: ({ id }) => refresh().then(() => track(token, sense, id, redraw)),
  });
}

export function explanation(token, text, redraw) {
  const { synset, label, confidence, method, evidence, corrected, alternatives } = token;
  const sense = corrected ?? synset;
  const verdict = corrected ? "Labelled by you" : `${percent(confidence)} sure, by ${method}`;
  const invitation = session.curator ? "Correct or confirm it" : "Its other senses";
  const senses = h("div");
  const ontoggle = () =>
    senses.hasChildNodes() || fill(senses, later(correction(token, text, redraw)));
  const rivals = alternatives.length || Object.keys(evidence?.probabilities ?? {}).length > 1;
  const why = rivals
    ? evidenceOf(evidence ?? {})
    : h("p.hint", "No other sense was in question.");
  return [
    h(
      "div.heading",
      h("h2.headword", written("words", token.text, text.lang)),
      h("p.hint", verdict),
    ),
    sense ? linkedSummary(sense) : h("p.title", label),
    h("details.correction", { ontoggle }, h("summary", invitation), senses),
    section("Why", null, h("div.evidence", why)),
  ];
}
