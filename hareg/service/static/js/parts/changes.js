// Lists of changes, each with what it altered and a way to undo it.

import { find, get } from "../api.js";
import { button, empty, fill, h, joined, later, spoken, table, time } from "../dom.js";
import { synsetLink } from "./synsets.js";
import { undoChange } from "./toast.js";

const MOST_DIFFERENCES = 40;
const TOLD = [
  "lemma",
  "name",
  "gloss",
  "examples",
  "text",
  "status",
  "ili",
  "pos",
  "forms",
  "count",
  "type",
  "sentence",
];
const LEXICON_FIELDS = ["label", "version", "license", "email", "url", "citation", "note"];

const plain = (value) => [value ?? []].flat().join(" | ");

function differenceRows({ kind, before, after }) {
  const fields =
    kind === "lexicon"
      ? LEXICON_FIELDS
      : [...TOLD, ...(before && after ? ["rank", "position"] : [])];
  return fields
    .map((name) => [
      `${spoken(kind)}: ${name === "ili" ? "English (ILI)" : name}`,
      plain(before?.[name]),
      plain(after?.[name]),
    ])
    .filter(([, was, is]) => was !== is && was + is !== "0");
}

async function particulars(id) {
  const { differences, synsets } = await get(`changes/${id}`);
  const standing = [...(await find(synsets.slice(0, MOST_DIFFERENCES))).values()];
  const rows = differences.flatMap(differenceRows);
  return [
    standing.length > 0 &&
      h("p", "Entries: ", joined(standing.map((synset) => synsetLink(synset, 1)))),
    rows.length > 0 &&
      table("What changed", ["What", "Before", "After"], rows.slice(0, MOST_DIFFERENCES)),
    rows.length > MOST_DIFFERENCES && empty(`And ${rows.length - MOST_DIFFERENCES} more.`),
  ];
}

function item({ id, summary, author, time: when, note, undoes, undone_by }) {
  const verb = undoes ? "Redo" : "Undo";
  const inside = h("div");
  const ontoggle = () => inside.hasChildNodes() || fill(inside, later(particulars(id)));
  return h(
    undone_by ? "li.undone" : "li",
    h(
      "div.grow",
      summary.slice(0, 5).map((line) => h("p", line)),
      summary.length > 5 && empty(`And ${summary.length - 5} more.`),
      note && h("p.remark", { dir: "auto" }, note),
      h(
        "details",
        { ontoggle },
        h(
          "summary",
          `Change ${id} · ${author} · `,
          time(when),
          undone_by && ` · undone by ${undone_by}`,
        ),
        inside,
      ),
    ),
    !undone_by &&
      button(verb, () => undoChange(id), {
        class: "quiet",
        "aria-label": `${verb}: ${summary[0]}`,
      }),
  );
}

/** The newest changes that fit `filter`, and a button for earlier ones. */
export async function changeList(filter, pageSize) {
  const list = h("ol.rows.changes");
  let before;
  const more = button("Show earlier changes", () => extend(), { class: "quiet" });

  async function extend() {
    more.disabled = true;
    const { changes } = await get("changes", { ...filter, before, limit: pageSize + 1 }).finally(
      () => (more.disabled = false),
    );
    const page = changes.slice(0, pageSize);
    list.append(...page.map(item));
    before = page.at(-1)?.id;
    more.hidden = changes.length <= pageSize;
  }

  await extend();
  return before ? [list, more] : empty("No changes yet.");
}
