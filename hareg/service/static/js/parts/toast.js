// Saying what a change did, with a way to undo it.

import { undo } from "../api.js";
import { button, fill, h } from "../dom.js";
import { events, refresh } from "../router.js";
import { signIn } from "./sign-in.js";

const place = document.querySelector("#toast");
const SHOWN_MS = 12_000;
let timer, working;

function say(text, actions, failed = false) {
  const dismiss = button("×", () => fill(place), { "aria-label": "Dismiss" });
  fill(place, h(failed ? "div.failed" : "div", h("p", text), actions, dismiss));
  clearTimeout(timer);
  if (!failed)
    timer = setTimeout(() => place.matches(":hover, :focus-within") || fill(place), SHOWN_MS);
}

export function announce(change) {
  events.dispatchEvent(new CustomEvent("changed", { detail: change }));
  const [first, ...rest] = change.summary;
  const text = `${first}${rest.length ? `, and ${rest.length} more` : ""}.`;
  say(
    text,
    button(change.undoes ? "Redo" : "Undo", () => undoChange(change.id)),
  );
}

export const undoChange = (id) => attempt(async () => announce(await undo(id)));

/** Do something that has no form to show its error, one thing at a time, then redraw the page. */
export async function attempt(work) {
  if (working) return;
  working = true;
  try {
    await work();
    await refresh();
  } catch (error) {
    if (error.status === 401) return signIn();
    say(error.message, null, true);
    if (error.status === 409) await refresh();
  } finally {
    working = false;
  }
}
