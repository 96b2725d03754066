// The dashboard: a lexicon's counts, its validation findings, and the concepts that it lacks.

import { address, find, get } from "../../api.js";
import { empty, figure, h, later, link, section, spoken } from "../../dom.js";
import { findingList } from "../../parts/findings.js";
import { paged } from "../../parts/paged.js";
import { term } from "../../parts/relations.js";
import { PARTS_OF_SPEECH, linkedSummary, notes, wordsOf } from "../../parts/synsets.js";
import { session } from "../../session.js";
import { frame, noLexicon } from "./frame.js";

function bars(title, counts, name) {
  const max = Math.max(...Object.values(counts));
  const bar = ([key, value]) => [
    h("dt", name(key)),
    h("dd", h("progress", { value, max, "aria-hidden": "true" }), h("span", figure(value))),
  ];
  return max > 0 && section(title, null, h("dl.bars", Object.entries(counts).map(bar)));
}

async function validation(id) {
  const { errors, warnings } = await get(`lexicons/${id}/validation`);
  const findings = [...errors, ...warnings];
  return findings.length ? findingList(findings, find) : empty("No errors and no warnings.");
}

function missing(id, { core_concepts: all, core_covered: covered, core_missing: synsets }) {
  const add = (synset) =>
    h(
      "a.button.quiet",
      {
        href: address("/new", { english: synset.id }),
        "aria-label": `Add a word for ${wordsOf(synset, 1)}`,
      },
      "Add a word",
    );
  const row = (synset) => h("li", linkedSummary(synset), session.mayEdit(id) && add(synset));
  return section(
    "Core concepts with no word yet",
    null,
    h("progress", { value: covered, max: all, "aria-label": "Core concepts that have a word" }),
    h(
      "p.hint",
      `${figure(covered)} of the ${figure(all)} commonest English concepts have a word. The commonest of the rest:`,
    ),
    paged("ul.rows", synsets, (page) => page.map(row), 12),
  );
}

export default async function progress() {
  const { working } = session;
  if (!working) return noLexicon();
  const { id } = working;
  const counts = await get(`lexicons/${id}/dashboard`, { limit: 120 });
  const totals = {
    Entries: counts.synsets,
    Words: counts.words,
    Senses: counts.senses,
    Examples: counts.examples,
    "Linked to English": counts.linked_to_english,
  };
  const start = [
    "This lexicon is empty. ",
    link("/new", "Add its first entry"),
    ", give a word to a concept below, or ",
    link("/files", "import a file"),
    ".",
  ];
  return frame(
    "progress",
    notes([{ lexicon: id }]),
    counts.synsets === 0 && h("p.notice", start),
    h(
      "dl.totals",
      Object.entries(totals).map(([name, count]) =>
        h("div", h("dt", name), h("dd", figure(count))),
      ),
    ),
    h(
      "div.columns",
      h(
        "div",
        section("Validation", null, later(validation(id), "Checking…")),
        counts.core_concepts > 0 && missing(id, counts),
      ),
      h(
        "div",
        bars("By status", counts.by_status, (status) =>
          link(address("/review/entries", { status }), spoken(status)),
        ),
        bars("By part of speech", counts.by_pos, (pos) => spoken(PARTS_OF_SPEECH[pos])),
        bars("Links", counts.links, term),
      ),
    ),
  );
}
