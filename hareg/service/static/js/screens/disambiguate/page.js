// A pasted text, with the sense of each of its words.

import { get, post } from "../../api.js";
import { empty, fill, h, link } from "../../dom.js";
import { checkbox, field, row, select, textarea } from "../../parts/fields.js";
import { form } from "../../parts/form.js";
import { beside, notes } from "../../parts/synsets.js";
import { mayLeave } from "../../router.js";
import { labelOf, languageName, session } from "../../session.js";
import { explanation } from "./explanation.js";

export const still = true;

const METHODS = [
  ["crow", "Crow search (the default)"],
  ["adcsa", "Crow search over gloss overlap (ADCSA)"],
  ["wup-lch", "Wu–Palmer and Leacock–Chodorow"],
  ["lesk", "Lesk"],
  ["pagerank", "PageRank"],
  ["first-sense", "First sense"],
];
const SCRIPTS = {
  am: /\p{sc=Ethiopic}/gu,
  hi: /\p{sc=Devanagari}/gu,
  ml: /\p{sc=Malayalam}/gu,
  en: /\p{sc=Latin}/gu,
};
const DOUBTFUL = 0.6;
const TYPED = "hareg.text";
// The last reading, so that following a link and coming back loses nothing.
let last;

function languageByScript(text) {
  const letters = (tag) => text.match(SCRIPTS[tag])?.length ?? 0;
  return Object.keys(SCRIPTS).reduce((best, tag) => (letters(tag) > letters(best) ? tag : best));
}

function sourceSelect(chosen) {
  const languages = [...new Set(session.enabled.map(({ language }) => language))];
  const choices = [
    ["", "Tell by its script"],
    ...languages.map((tag) => [tag, languageName(tag)]),
    ...session.enabled.map(({ id, language }) => [`${language} ${id}`, `Only ${labelOf(id)}`]),
  ];
  return select("source", choices, chosen);
}

function reading({ text, lang, tokens, queued }) {
  if (!tokens.length) return empty(`The ${languageName(lang)} wordnet has none of these words.`);
  const letters = [...text]; // The API counts code points.
  const panel = h("div.card", { role: "region", "aria-label": "The chosen word" });
  let at = 0;

  function label(n) {
    const { text: word, synset, label: own, corrected, confidence } = tokens[n];
    const sense = corrected ?? synset;
    const doubt = corrected ? "corrected" : confidence < DOUBTFUL ? "doubtful" : "";
    fill(
      buttons[n],
      h("span", word),
      " ",
      sense ? beside(sense, 1, h("span.muted", sense.name)) : h("span.beside", own),
    ).className = doubt;
  }

  function choose(n) {
    if (!(n in tokens) || !mayLeave()) return;
    Object.assign(buttons[at], { tabIndex: -1, ariaPressed: "false" });
    Object.assign(buttons[(at = n)], { tabIndex: 0, ariaPressed: "true" });
    fill(
      panel,
      explanation(tokens[n], { letters, lang }, () => relabel(n)),
    );
  }

  function relabel(n) {
    label(n);
    if (n !== at) return;
    choose(n);
    buttons[n].focus();
  }

  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(at + step);
    buttons[at].focus();
  }

  const buttons = tokens.map((token, n) =>
    h("button", {
      type: "button",
      tabindex: -1,
      "aria-pressed": "false",
      onclick() {
        choose(n);
        panel.scrollIntoView({ block: "nearest" });
      },
    }),
  );
  const between = (n) => letters.slice(tokens[n - 1]?.end ?? 0, tokens[n]?.start).join("");
  const passage = h(
    "p.passage",
    { lang, dir: "auto", onkeydown },
    buttons.map((each, n) => [between(n), each]),
    between(tokens.length),
  );
  buttons.forEach((each, n) => label(n));
  choose(
    Math.max(
      tokens.findIndex(({ alternatives }) => alternatives.length),
      0,
    ),
  );
  return h(
    "div.columns.even",
    h(
      "div",
      passage,
      h("p.hint", "Choose a word, or move with ← and →. A dotted line marks a doubt."),
      queued &&
        h(
          "p.hint",
          "Unknown and doubtful words await you under ",
          link("/review/sentences", "Review"),
          ".",
        ),
      notes(tokens.map(({ synset }) => synset).filter(Boolean)),
    ),
    panel,
  );
}

export default async function disambiguate() {
  const { models } = await get("models");
  const result = h("div", last && reading(last));
  const oninput = ({ target }) => sessionStorage.setItem(TYPED, target.value);
  const text = textarea("text", sessionStorage.getItem(TYPED) ?? "", {
    rows: 4,
    required: true,
    oninput,
    "data-start": !last,
    placeholder: "ልጆቹ በሜዳ ላይ ገና ተጫወቱ።",
  });

  async function run({ text: typed, source, method, model, review }) {
    if (!mayLeave()) return;
    const [chosen, lexicon] = source.split(" ");
    const lang = chosen || languageByScript(typed);
    fill(
      result,
      empty("Reading… A first text can take minutes, while Hareg fetches its language model."),
    );
    const asked = {
      text: typed,
      lang,
      lexicon,
      method,
      model: model || null,
      review,
      explain: true,
      alternatives: 8,
    };
    const { tokens } = await post("disambiguate", asked).finally(() => fill(result));
    last = { text: typed, lang, tokens, queued: review, source, method, model };
    fill(result, reading(last));
  }

  const fields = [
    field("Text", text),
    row(
      field("Language", sourceSelect(last?.source)),
      field("Method", select("method", METHODS, last?.method)),
      models.length > 0 &&
        field(
          "Trained model",
          select("model", [["", "None"], ...models.map(({ name }) => [name, name])], last?.model),
        ),
    ),
  ];
  const queueing =
    session.curator && checkbox("review", "Queue unknown and doubtful words for review");
  return [
    h("h1", "Disambiguate"),
    h("p.lead", "Paste a text to see which sense each word has, and why."),
    form({ fields, submit: "Find the senses", actions: queueing, run }),
    result,
  ];
}
