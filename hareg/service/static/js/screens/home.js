// The first screen: where to start.

import { address } from "../api.js";
import { h, joined, later, link, section } from "../dom.js";
import { changeList } from "../parts/changes.js";
import { signInTo } from "../parts/sign-in.js";
import { notes, written } from "../parts/synsets.js";
import { labelOf, languageName, session } from "../session.js";

const SEARCHES = [
  ["ውሻ", "am"],
  ["wusha", "am-Latn"],
  ["dog", "en"],
  ["ገና", "am"],
  ["በላ", "am"],
  ["bank", "en"],
];
const TASKS = [
  [
    "/new",
    "Add an entry",
    "Its words, a gloss, an English equivalent and a place in the hierarchy.",
  ],
  ["/review/drafts", "Review drafts", "Accept or reject them one by one, from the keyboard."],
  [
    "/review/progress",
    "See what is missing",
    "Counts, warnings, and common concepts that have no word yet.",
  ],
  ["/lexicons", "Start a lexicon", "An empty wordnet of your own, in any language."],
  [
    "/files",
    "Import a spreadsheet",
    "Or a dictionary or WN-LMF file, with its errors shown first.",
  ],
  ["/disambiguate", "Read a text", "The sense of each word, and the reason for it."],
];

export default function home() {
  const { working, curator } = session;
  const tries = SEARCHES.map(([q, lang]) =>
    link(address("/search", { q }), written("words", q, lang)),
  );
  return [
    h(
      "div.welcome",
      h("h1", "Words, their senses, and how they relate"),
      h(
        "p.lead",
        "Search above in Ethiopic, in Latin letters or in English. Try ",
        joined(tries),
        ".",
      ),
    ),
    h(
      "div.columns",
      section(
        "Things to do",
        null,
        h(
          "ul.tasks",
          TASKS.map(([href, title, text]) => h("li", link(href, title), h("p.muted", text))),
        ),
      ),
      h(
        "div",
        working &&
          section(
            "You are working in",
            null,
            h(
              "p.title",
              link("/review/entries", labelOf(working.id)),
              " ",
              h("span.tag", languageName(working.language)),
            ),
            notes([{ lexicon: working.id }]),
          ),
        working &&
          curator &&
          section("Latest changes", null, later(changeList({ lexicon: working.id }, 4))),
        !curator && signInTo("edit"),
      ),
    ),
  ];
}
