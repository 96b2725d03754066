// What validation, an import or an export found, grouped by kind.

import { button, figure, grouped, h, link, spoken } from "../dom.js";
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

/** A list that grows a page at a time. `draw(items)` gives, or promises, their rows. */
export function paged(selector, items, draw, size = PAGE) {
  const list = h(selector);
  let shown = 0;
  const more = button("", extend, { class: "quiet" });

  async function extend() {
    const page = items.slice(shown, (shown += size));
    more.textContent = `Show more (${figure(Math.max(items.length - shown, 0))} left)`;
    more.hidden = shown >= items.length;
    const rows = draw(page);
    list.append(...(Array.isArray(rows) ? rows : await rows));
  }

  extend();
  return [list, more];
}

/** `entriesOf(ids)`, if given, promises a Map from the findings' subjects to their synsets. */
export function findingList(findings, entriesOf) {
  async function draw(page) {
    const entries = await entriesOf?.(page.map(({ subject }) => subject).filter(Boolean));
    return page.map(({ place, message, subject }) => {
      const entry = entries?.get(subject);
      return h("li", place && h("b", `${spoken(place)}: `), entry ? link(synsetAddress(entry.id), message) : message);
    });
  }

  return grouped(findings, ({ severity, code }) => `${severity} ${code}`).map(([, group]) => {
    const { severity, code } = group[0];
    const title = [h(`span.badge.${severity}`, severity.replace("-", " ")), " ", TITLES[code] ?? spoken(code)];
    return h("details.findings", { open: severity === "error" }, h("summary", title, " ", h("span.muted", figure(group.length))), paged("ul", group, draw));
  });
}
