// Drafts and a dictionary's proposals, accepted or rejected one at a time.

import { details, get } from "../../api.js";
import { empty, figure, h, link, percent, section } from "../../dom.js";
import { opener, slot } from "../../parts/editor.js";
import { checkbox } from "../../parts/fields.js";
import { inOrder, term } from "../../parts/relations.js";
import { signInTo } from "../../parts/sign-in.js";
import { proposed } from "../../parts/suggestions.js";
import {
  beside,
  notes,
  partOfSpeech,
  summary,
  synsetAddress,
  synsetLink,
  written,
} from "../../parts/synsets.js";
import { twin } from "../../parts/twins.js";
import { go } from "../../router.js";
import { session } from "../../session.js";
import { definition, englishEditor, equivalent, meaningEditor } from "../synset/meaning.js";
import { commentList } from "../synset/comments.js";
import { choice, chosen, controls, frame, noLexicon, position, stepTo } from "./frame.js";

const MOST_LINKS = 8;
const NOTHING = {
  drafts: ["No drafts await review."],
  proposals: [
    "No proposals await review. They come from ",
    link("/files", "importing a dictionary"),
    ".",
  ],
};

// Saving an edit draws the card again, and must not reset what is ticked or chosen on it.
let shown;

function keepChoices(id, card) {
  const before = shown?.id === id ? [...shown.card.querySelectorAll("fieldset input")] : [];
  for (const input of card.querySelectorAll("fieldset input")) {
    const same = before.find(({ name, value }) => name === input.name && value === input.value);
    if (same) input.checked = same.checked;
  }
  shown = { id, card };
}

function verdicts({ synset, senses }, card) {
  const waiting = senses.filter(({ status }) => status === "draft");
  const refuse = ({ id }) => ({ op: "update_sense", sense: id, status: "rejected" });
  const settle = (status, more) => ({ op: "update_synset", synset: synset.id, status, ...more });
  // In an entry that was reviewed before, only the new words are in question.
  const reject = () => (synset.status === "draft" ? [settle("rejected")] : waiting.map(refuse));
  function accept() {
    const unticked = waiting.filter(
      ({ id }) => card.querySelector(`[name="${CSS.escape(id)}"]`)?.checked === false,
    );
    if (unticked.length && unticked.length === waiting.length) return reject();
    return [...unticked.map(refuse), settle("reviewed", { english: chosen(card) || null })];
  }
  return { accept: ["Accept", accept], reject: ["Reject", reject] };
}

function wordChecks({ synset, senses }) {
  const waiting = senses.filter(({ status }) => status === "draft");
  const proposedLink = synset.ili && waiting.some(({ confidence }) => confidence !== null);
  if (senses.length < 2 && !proposedLink) return null;
  const check = ({ id, lemma, confidence }) =>
    checkbox(
      id,
      [
        written("words", lemma, synset.language),
        " ",
        confidence !== null && h("span.tag", `${percent(confidence)} likely`),
      ],
      true,
    );
  return (
    waiting.length > 0 && h("fieldset.inline", h("legend", "Words to accept"), waiting.map(check))
  );
}

async function englishSide(detail) {
  const { synset, proposals } = detail;
  if (!session.english || synset.lexicon === session.english.id) return null;
  const other = await twin(synset);
  const change = opener(`english-${synset.id}`, other ? "Change" : "Search English", () =>
    englishEditor(detail),
  );
  if (other) return h("div.other", equivalent(other, change), slot(`english-${synset.id}`));
  const offers = await proposed(proposals);
  const choices = offers.map(({ synset: offer, reason }, at) =>
    choice(offer.id, summary(offer, { tag: reason }), at),
  );
  return h(
    "div.other",
    h("div.heading", h("p.eyebrow", "English"), change),
    slot(`english-${synset.id}`),
    offers.length
      ? h(
          "fieldset",
          h("legend", "Which does it mean?"),
          choices,
          choice("", "None of these", offers.length, true),
        )
      : empty("Not linked to an English concept."),
  );
}

function linkLines({ links }) {
  const line = ({ relation, target }) => [
    h("dt", term(relation)),
    h("dd", synsetLink(target, 2), " ", beside(target, 1)),
  ];
  return links.length > 0 && h("dl.brief", inOrder(links).slice(0, MOST_LINKS).map(line));
}

export default async function drafts({ name: tab, query, signal }) {
  const { working, curator } = session;
  if (!working) return noLexicon();
  if (!curator) return frame(tab, signInTo("review"));
  const page = (offset) =>
    get(`lexicons/${working.id}/drafts`, { proposals: tab === "proposals", offset, limit: 6 });
  let at = position(query);
  let { total, synsets } = await page(at);
  if (at && !synsets.length) {
    stepTo((at = 0));
    ({ total, synsets } = await page(at));
  }
  if (!synsets.length) return frame(tab, h("p.lead", NOTHING[tab]), controls({ signal }));

  const detail = await details(synsets[0].id);
  const { synset, comments, revision } = detail;
  const english = await englishSide(detail);
  session.revision = revision;
  const edit = opener(
    `meaning-${synset.id}`,
    "Edit",
    () => meaningEditor(synset),
    "Edit gloss and examples",
  );
  const card = h(
    "div.spread.card",
    {
      tabindex: -1,
      "data-start": true,
      role: "group",
      "aria-label": `${synset.name}, ${at + 1} of ${total}`,
    },
    h(
      "div",
      h("div.heading", h("p.eyebrow", `${figure(at + 1)} of ${figure(total)}`), edit),
      h("h2.headword", synsetLink(synset, 12)),
      h("p.facts", partOfSpeech(synset.pos)),
      definition(synset),
      slot(`meaning-${synset.id}`),
      wordChecks(detail),
      linkLines(detail),
      comments.length > 0 && commentList(comments),
    ),
    english,
  );
  keepChoices(synset.id, card);
  const more = [
    ["e", "Edit", () => edit.click()],
    ["o", "Open", () => go(synsetAddress(synset.id))],
  ];
  const next = synsets.slice(1).map((each) => h("li", summary(each)));
  return frame(
    tab,
    controls({ at, last: at + 1 >= total, revision, more, signal, ...verdicts(detail, card) }),
    card,
    notes([synset]),
    next.length > 0 && section("Next", null, h("ul.rows.compact", next)),
  );
}
