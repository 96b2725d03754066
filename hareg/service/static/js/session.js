// Who is here, which lexicons there are, and which of them the user works in.

import { get, token } from "./api.js";

const WORKING = "hareg.lexicon";
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

export const session = {
  lexicons: [],
  curator: null,
  signedIn: false,
  revision: null, // That of the data on the page. Edits carry it, so that a stale one is refused.

  async load() {
    const answers = await Promise.all(["lexicons", "whoami", "health"].map((path) => get(path)));
    const [{ lexicons }, { curator }, { revision }] = answers;
    Object.assign(this, { lexicons, curator, revision, signedIn: Boolean(token()) });
    // Pinned, or a lexicon that a colleague creates could become this tab's default unnoticed.
    if (this.working) sessionStorage.setItem(WORKING, this.working.id);
  },

  get enabled() {
    return this.lexicons.filter((lexicon) => lexicon.enabled);
  },

  lexicon(id) {
    return this.lexicons.find((lexicon) => lexicon.id === id);
  },

  /** The English lexicon that the others are linked to. */
  get english() {
    const english = this.enabled.filter((lexicon) => lexicon.language === "en");
    return english.find((lexicon) => lexicon.id === "pwn") ?? english[0];
  },

  /** Each tab keeps its own; a new tab starts with the last one chosen. */
  get working() {
    const id = sessionStorage.getItem(WORKING) ?? localStorage.getItem(WORKING);
    const { enabled } = this;
    return enabled.find((l) => l.id === id) ?? enabled.find((l) => !l.locked) ?? enabled[0];
  },

  workIn(id) {
    for (const store of [sessionStorage, localStorage]) store.setItem(WORKING, id);
  },

  mayEdit(id) {
    return Boolean(this.curator) && this.lexicon(id)?.locked === false;
  },
};

export const labelOf = (id) => session.lexicon(id)?.label || id;

export function languageName(tag) {
  try {
    return LANGUAGES.of(tag);
  } catch {
    return tag;
  }
}
