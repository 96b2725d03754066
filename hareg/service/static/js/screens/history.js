// Every change, newest first.

import { h } from "../dom.js";
import { changeList } from "../parts/changes.js";
import { signInTo } from "../parts/sign-in.js";
import { labelOf, session } from "../session.js";

export default async function history({ query }) {
  const { working, curator } = session;
  if (!curator) return [h("h1", "History"), signInTo("see the history")];
  const lexicon = query.all ? undefined : working?.id;
  const tab = (href, text, current) => h("a", { href, "aria-current": current && "page" }, text);
  return h(
    "div.reading",
    h("h1", "History"),
    h(
      "p.lead",
      "Any change can be undone, whatever came after it, unless later work builds on it.",
    ),
    h(
      "nav.tabs",
      { "aria-label": "Whose history" },
      working && tab("/history", labelOf(working.id), Boolean(lexicon)),
      tab("/history?all=1", "Everything", !lexicon),
    ),
    await changeList({ lexicon }, 30),
  );
}
