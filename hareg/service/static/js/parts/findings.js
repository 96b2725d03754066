// What validation, an import or an export found, grouped by kind.

import { figure, grouped, h, link, spoken } from "../dom.js";
import { paged } from "./paged.js";
import { synsetAddress } from "./synsets.js";

const PAGE = 50;
const TITLES = {
  "no-parent": "Nouns without a hypernym",
  "no-gloss": "Entries without a gloss",
  "no-word": "Entries without a word",
  "repeated-gloss": "Entries with the same gloss",
  "shared-ili": "Entries with the same English equivalent",
  "spelling-variant": "Possible spelling variants",
  "redundant-link": "Links that other links imply",
};

/** `entriesOf(ids)`, if given, promises a Map from the findings' subjects to their synsets. */
export function findingList(findings, entriesOf) {
  async function draw(page) {
    const entries = await entriesOf?.(page.map(({ subject }) => subject).filter(Boolean));
    return page.map(({ place, message, subject }) => {
      const entry = entries?.get(subject);
      return h(
        "li",
        place && h("b", `${spoken(place)}: `),
        entry ? link(synsetAddress(entry.id), message) : message,
      );
    });
  }

  return grouped(findings, ({ severity, code }) => `${severity} ${code}`).map(([, group]) => {
    const { severity, code } = group[0];
    const title = [
      h(`span.badge.${severity}`, severity.replace("-", " ")),
      " ",
      TITLES[code] ?? spoken(code),
    ];
    return h(
      "details.findings",
      { open: severity === "error" },
      h("summary", title, " ", h("span.muted", figure(group.length))),
      paged("ul", group, draw, PAGE),
    );
  });
}
