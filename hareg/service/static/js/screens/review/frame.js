// What the review screens share: their tabs, and stepping through a pile from the keyboard.

import { address, change, undo } from "../../api.js";
import { button, h, link } from "../../dom.js";
import { announce, attempt } from "../../parts/toast.js";
import { events, mayLeave, remember } from "../../router.js";
import { labelOf, session } from "../../session.js";

const TABS = {
  progress: "Progress",
  entries: "All entries",
  drafts: "Drafts",
  proposals: "Dictionary proposals",
  sentences: "Sentences",
};

export const noLexicon = () => [
  h("h1", "Review"),
  h("p.notice", "There is no lexicon yet. ", link("/lexicons", "Create one"), "."),
];

export function frame(tab, ...content) {
  const tabs = Object.entries(TABS).map(([name, text]) =>
    h("a", { href: `/review/${name}`, "aria-current": name === tab && "page" }, text),
  );
  return [
    h("h1", labelOf(session.working.id)),
    h("nav.tabs", { "aria-label": "Review" }, tabs),
    content,
  ];
}

export const position = (query) => Math.max(Math.trunc(Number(query.at)) || 0, 0);

export const stepTo = (at) => remember(address(location.pathname, { at: at || null }));

// The decisions made here, newest last, each with the place to return to.
const decisions = [];

/** The buttons and keys of a pile. `accept` and `reject` are each a label and a maker of edits. */
export function controls({ at, last, revision, accept, reject, more = [], signal }) {
  const here = location.pathname + session.working.id;
  const leaving = (work) => () => {
    if (!mayLeave()) return;
    events.dispatchEvent(new Event("leave"));
    attempt(work);
  };
  const decide = (edits) =>
    leaving(async () => {
      const made = await change(edits(), revision);
      decisions.push({ id: made.id, at, here });
      announce(made);
    });
  const takeBack = leaving(async () => {
    const decision = decisions.pop();
    announce(await undo(decision.id));
    stepTo(decision.at);
  });
  const commands = [
    accept && ["a", accept[0], decide(accept[1]), { class: "primary" }],
    reject && ["r", reject[0], decide(reject[1])],
    ...more,
    accept && ["k", "Back", leaving(() => stepTo(at - 1)), { disabled: at === 0 }],
    accept && ["j", "Skip", leaving(() => stepTo(at + 1)), { disabled: last }],
    decisions.at(-1)?.here === here && ["u", "Undo", takeBack],
  ];
  const buttons = commands.filter(Boolean).map(([key, text, work, attributes]) =>
    button([text, " ", h("kbd", { "aria-hidden": "true" }, key.toUpperCase())], work, {
      "aria-keyshortcuts": key,
      ...attributes,
    }),
  );
  addEventListener("keydown", press, { signal });
  return h("div.actions.verdict", buttons);
}

function press(event) {
  const typing = event.target.closest(
    "textarea, select, dialog, .editor, input:not([type=radio], [type=checkbox])",
  );
  // A key held down must not pass judgement on entries unseen.
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // On an Ethiopic layout the key's place counts, since its letter is not Latin.
  const key = /^[a-z0-9]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const target = document.querySelector(
    `main [aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`,
  );
  if (!target) return;
  event.preventDefault();
  target.click();
}

/** One of several answers; the first nine have a digit for a key. */
export function choice(value, content, at, checked) {
  const key = at < 9 && String(at + 1);
  const radio = h("input", {
    type: "radio",
    name: "choice",
    value,
    checked,
    "aria-keyshortcuts": key,
  });
  return h("label.choice", radio, key && h("kbd", { "aria-hidden": "true" }, key), content);
}

export const chosen = (element) => element.querySelector("[name=choice]:checked")?.value;
