// A synset: its meaning beside the English, its neighbours, and all that can be edited about it.

import { details, get } from "../../api.js";
import { empty, h, later, section } from "../../dom.js";
import { changeList } from "../../parts/changes.js";
import { graph } from "../../parts/graph.js";
import { beside, notes, synsetAddress, synsetLink, words } from "../../parts/synsets.js";
import { twin } from "../../parts/twins.js";
import { remember } from "../../router.js";
import { labelOf, session } from "../../session.js";
import { commentSection } from "./comments.js";
import { linkSection } from "./links.js";
import { meaning, otherLanguage } from "./meaning.js";
import { toolbar } from "./toolbar.js";
import { wordSection } from "./words.js";

async function waysToRoot(synset) {
  const { ways } = await get("ways-to-root", { synset: synset.id });
  const step = (each) =>
    h(
      "li",
      each.id === synset.id ? h("b", words(each, 1)) : synsetLink(each, 1),
      " ",
      beside(each, 1),
    );
  const [first, ...others] = ways.map((way) => h("ol.way", way.toReversed().map(step)));
  if (!(ways[0]?.length > 1)) return empty("It has no hypernym.");
  return [
    first,
    others.length > 0 &&
      h(
        "details",
        h("summary", others.length > 1 ? `${others.length} other ways` : "Another way"),
        others,
      ),
  ];
}

async function translations(synset, shown) {
  const { synsets } = await get("translate", { synset: synset.id });
  const rows = synsets
    .filter(({ id }) => id !== shown?.id)
    .map((other) => h("li.stacked", synsetLink(other), h("p.hint", labelOf(other.lexicon))));
  return rows.length > 0 && section("In other lexicons", null, h("ul.rows.compact", rows));
}

export default async function page({ name }) {
  const [detail, { relations }] = await Promise.all([details(name), get("relations")]);
  const { synset, links } = detail;
  // A name such as dog.n.01 can change with an edit; the id never does.
  if (name !== synset.id) remember(synsetAddress(synset.id));
  const other = await twin(synset);
  const editable = session.mayEdit(synset.lexicon);
  const listed = synset.status !== "rejected" && session.lexicon(synset.lexicon).enabled;
  const drawing = graph(synset, links);
  session.revision = detail.revision;
  return [
    h("div.spread", meaning(detail, editable), otherLanguage(detail, other, editable)),
    notes([synset, other ?? synset]),
    toolbar(detail, editable),
    h(
      "div.columns",
      h(
        "div",
        drawing && section("Neighbours", null, drawing),
        linkSection(detail, editable, relations),
        wordSection(detail, editable),
      ),
      h(
        "div",
        listed &&
          "nv".includes(synset.pos) &&
          section("Way to the root", null, later(waysToRoot(synset))),
        listed && later(translations(synset, other), ""),
        commentSection(detail),
        session.curator && section("History", null, later(changeList({ synset: synset.id }, 5))),
      ),
    ),
  ];
}
