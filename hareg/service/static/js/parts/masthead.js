// The bar above every screen: search, the working lexicon, and who is signed in.

import { address, keepToken } from "../api.js";
import { button, fill, h } from "../dom.js";
import { events, go, refresh } from "../router.js";
import { labelOf, languageName, session } from "../session.js";
import { combobox } from "./combobox.js";
import { select } from "./fields.js";
import { searchHits } from "./search.js";
import { signIn } from "./sign-in.js";
import { hitAddress, summary } from "./synsets.js";

const box = h("input", {
  type: "search",
  "aria-label": "Search",
  "aria-keyshortcuts": "/",
  placeholder: "Search ውሻ, wusha, dog",
});

const search = combobox(box, {
  find: searchHits,
  show: (hit) => summary(hit.synset, { lemma: hit.lemma, tag: languageName(hit.synset.language) }),
  choose: (hit) => go(hitAddress(hit)),
  enter: (q) => go(address("/search", { q })),
});
fill(document.querySelector("#search"), search);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  box.select();
  box.focus();
});

async function switchLexicon({ target }) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  await go(address(location.pathname, { ...query, at: null, lexicon: target.value }));
  drawAccount();
  document.querySelector("#account select")?.focus();
}

function signOut() {
  keepToken(null);
  refresh();
}

function drawAccount() {
  const { curator, enabled, working } = session;
  const choices = enabled.map(({ id }) => [id, labelOf(id)]);
  fill(
    document.querySelector("#account"),
    working &&
      h(
        "div",
        h("label", { for: "working" }, "Working in"),
        select("lexicon", choices, working.id, { onchange: switchLexicon, id: "working" }),
      ),
    curator && h("a.button.primary", { href: "/new" }, "New entry"),
    !curator && button("Sign in", signIn),
    curator && session.signedIn && button(`Sign out ${curator}`, signOut),
  );
}

let drawn;
events.addEventListener("session", () => {
  // Drawing it again without need would take the focus from it.
  const state = JSON.stringify({ ...session, revision: null });
  if (state !== drawn) drawAccount();
  drawn = state;
});
events.addEventListener("leave", () => (box.value = ""));
