// All of a lexicon's entries in order, rejected ones too, a page at a time.

import { address, get } from "../../api.js";
import { empty, figure, h, spoken } from "../../dom.js";
import { badge, linkedSummary, notes } from "../../parts/synsets.js";
import { session } from "../../session.js";
import { frame, noLexicon, position } from "./frame.js";

const PAGE = 60;

export default async function entries({ query }) {
  const { working } = session;
  if (!working) return noLexicon();
  const { status = "" } = query;
  const at = position(query);
  const { total, synsets } = await get(`lexicons/${working.id}/synsets`, {
    status,
    offset: at,
    limit: PAGE,
  });
  const to = (changes) => address("/review/entries", { status, ...changes });
  const filter = (name) =>
    h(
      "a.button.quiet",
      { href: to({ status: name }), "aria-current": name === status && "true" },
      spoken(name || "any status"),
    );
  const pages = h(
    "div.actions",
    at > 0 && h("a.button", { href: to({ at: Math.max(at - PAGE, 0) }) }, "Previous"),
    at + PAGE < total && h("a.button", { href: to({ at: at + PAGE }) }, "Next"),
  );
  return frame(
    "entries",
    h(
      "div.heading",
      h("div.tools", ["", "draft", "reviewed", "rejected"].map(filter)),
      synsets.length > 0 &&
        h("p.hint", `${figure(at + 1)} to ${figure(at + synsets.length)} of ${figure(total)}`),
    ),
    synsets.length
      ? h(
          "ul.rows.index",
          synsets.map((synset) => h("li", linkedSummary(synset), badge(synset.status))),
        )
      : empty("No entries."),
    pages,
    notes(synsets),
  );
}
