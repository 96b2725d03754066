// Queued sentences: a word that was unknown or doubtful gets its sense from a linguist.

import { address, find, get, lookup } from "../../api.js";
import { distinct, empty, figure, h, link, percent } from "../../dom.js";
import { field, input } from "../../parts/fields.js";
import { signInTo } from "../../parts/sign-in.js";
import { notes, summary } from "../../parts/synsets.js";
import { go } from "../../router.js";
import { labelOf, languageName, session } from "../../session.js";
import { choice, chosen, controls, frame, noLexicon, position, stepTo } from "./frame.js";

const COUNTED = 200;
const REASONS = {
  "unknown-word": "the word is not in the wordnet",
  "low-confidence": "its sense is in doubt",
};

/** The sentence with its word marked. `start` counts code points; `word` may be the lemma. */
function marked({ sentence, start, word, lang }) {
  const letters = [...sentence];
  const rest = letters.slice(start).join("");
  const length = Math.max(
    rest.match(/^[\p{L}\p{M}\p{N}]*/u)[0].length,
    rest.startsWith(word) ? word.length : 1,
  );
  return h(
    "p.passage",
    { lang, dir: "auto" },
    letters.slice(0, start).join(""),
    h("mark", rest.slice(0, length)),
    rest.slice(length),
  );
}

async function candidates({ word, lang, suggestion }) {
  const spoken = session.enabled.some(({ language }) => language === lang);
  const [senses, suggested] = await Promise.all([
    spoken ? lookup(word, { lang }) : [],
    find(suggestion ? [suggestion] : []),
  ]);
  const guess = suggested.get(suggestion);
  return [
    guess,
    distinct([guess, ...senses.map(({ synset }) => synset)].filter(Boolean), ({ id }) => id),
  ];
}

export default async function sentences({ query, signal }) {
  const { working, curator } = session;
  if (!working) return noLexicon();
  if (!curator) return frame("sentences", signInTo("review"));
  const lang = working.language;
  const page = (offset) => get("queue", { lang, offset, limit: COUNTED });
  const { revision } = session;
  let at = position(query);
  let { items } = await page(at);
  if (at && !items.length) {
    stepTo((at = 0));
    ({ items } = await page(at));
  }
  if (!items.length) {
    const source = link("/disambiguate", "disambiguating a text");
    return frame(
      "sentences",
      h("p.lead", `No ${languageName(lang)} sentences await a label. They come from `, source, "."),
      controls({ signal }),
    );
  }

  const [item] = items;
  const [guess, synsets] = await candidates(item);
  const tag = (synset) =>
    synset.id === guess?.id
      ? `suggested, ${percent(item.confidence ?? 0)}`
      : labelOf(synset.lexicon);
  const own = input("label", guess ? "" : (item.suggestion ?? ""));
  const total = `${figure(at + items.length)}${items.length === COUNTED ? "+" : ""}`;
  const card = h(
    "div.card",
    {
      tabindex: -1,
      "data-start": true,
      role: "group",
      "aria-label": `${item.word}, ${at + 1} of ${total}`,
    },
    h("p.eyebrow", `${figure(at + 1)} of ${total} · ${REASONS[item.reason] ?? item.reason}`),
    marked(item),
    synsets.length
      ? h(
          "fieldset",
          h("legend", "Which sense is it?"),
          synsets.map((synset, n) =>
            choice(synset.id, summary(synset, { tag: tag(synset) }), n, n === 0 && Boolean(guess)),
          ),
        )
      : empty("No entry has this word. Add one, then come back."),
    field("Or a label of your own", own),
  );
  card.addEventListener("change", ({ target }) => target.type === "radio" && (own.value = ""));

  function accept() {
    const sense = own.value.trim() || chosen(card);
    if (!sense) throw new Error("Choose a sense first, or type a label.");
    return [{ op: "label", item: item.id, sense }];
  }

  const reject = ["Dismiss", () => [{ op: "label", item: item.id }]];
  const more = [["n", "New entry", () => go(address("/new", { word: item.word }))]];
  const buttons = controls({
    at,
    last: items.length === 1,
    revision,
    accept: ["Accept", accept],
    reject,
    more,
    signal,
  });
  own.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && buttons.firstChild.click(),
  );
  return frame("sentences", buttons, card, notes(synsets));
}
