// A field for choosing one synset: by typing in any script, or from suggestions.

import { find, get, lookup } from "../api.js";
import { button, distinct, fill, h } from "../dom.js";
import { combobox } from "./combobox.js";
import { FieldError, field, input } from "./fields.js";
import { summary, wordsOf } from "./synsets.js";

const MOST_SUGGESTED = 5;

async function matches(text, lexicon) {
  const [senses, { results }, named] = await Promise.all([
    lookup(text, { lexicon }),
    get("search", { q: text, lexicon, limit: 20 }),
    find([text]),
  ]);
  const own = [...named.values()].filter(
    (synset) => !lexicon || lexicon.split(",").includes(synset.lexicon),
  );
  return distinct(
    [...own, ...[...senses, ...results].map((hit) => hit.synset)],
    (synset) => synset.id,
  );
}

/**
 * The field's value is the synset's id. `lexicon` limits the search and `allow(synset)` filters it.
 * The element also has `picked`, `pick(synset)` and `suggest(promise of [{synset, reason}])`.
 */
export function picker(
  name,
  label,
  { lexicon, allow = () => true, chosen, required, hint, onpick },
) {
  const box = input(name, "", { required, placeholder: "Type a word, then choose its sense" });
  const shown = h("div.picked");
  const suggested = h("div.suggested", { role: "group", "aria-label": "Suggestions" });
  const list = combobox(box, {
    find: async (text) => (await matches(text, lexicon)).filter(allow),
    show: (synset) => summary(synset),
    choose: pickByHand,
  });
  const element = field(label, h("div", list, shown), hint);
  element.append(suggested);

  function pick(synset) {
    element.picked = synset;
    box.value = synset ? wordsOf(synset) : "";
    fill(shown, synset && summary(synset));
    suggested.hidden = Boolean(synset);
  }

  function pickByHand(synset) {
    pick(synset);
    box.form?.dispatchEvent(new Event("input"));
    box.focus();
    onpick?.(synset);
  }

  let latest;
  async function suggest(promise) {
    latest = promise;
    // Suggestions are a help, and the search still works without them.
    const found = distinct(await promise.catch(() => []), ({ synset }) => synset.id);
    if (latest !== promise) return;
    const offers = found.filter(({ synset }) => allow(synset)).slice(0, MOST_SUGGESTED);
    fill(
      suggested,
      offers.length > 0 && h("p.hint", "Suggested"),
      offers.map(({ synset, reason }) =>
        button(summary(synset, { tag: reason }), () => pickByHand(synset)),
      ),
    );
  }

  box.addEventListener("input", () => {
    if (!element.picked) return;
    element.picked = null;
    fill(shown);
    suggested.hidden = false;
    onpick?.(null);
  });
  box.read = () => {
    if (!element.picked && box.value.trim())
      throw new FieldError(name, "Choose a sense from the list.");
    return element.picked?.id ?? "";
  };
  pick(chosen);
  return Object.assign(element, { pick, suggest });
}
