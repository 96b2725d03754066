// Editing in place. An open form outlives a redrawing of its page, so typing is never lost.

import { change } from "../api.js";
import { button, h } from "../dom.js";
import { events, focusOn, refresh } from "../router.js";
import { session } from "../session.js";
import { FieldError, field, input } from "./fields.js";
import { form } from "./form.js";
import { announce, attempt } from "./toast.js";

const open = new Map();

/** Where the form of `opener(key, ...)` appears. */
export const slot = (key) => h("div.slot", { "data-slot": key });

function attach(key, element) {
  const place = document.querySelector(`[data-slot="${CSS.escape(key)}"]`);
  if (place) place.append(element);
  else if (element.matches("[data-unsaved]")) document.querySelector("main").prepend(element);
  else open.delete(key);
}

events.addEventListener("leave", () => open.clear());
events.addEventListener("drawn", () => open.forEach((element, key) => attach(key, element)));

/** A button that opens `changeForm(describe())`. `name` says more than `text` to a screen reader. */
export function opener(key, text, describe, name) {
  function close() {
    open.get(key)?.remove();
    open.delete(key);
    focusOn(key);
  }

  function onclick() {
    if (!open.has(key)) {
      const element = changeForm({ ...describe(), close });
      element.classList.add("editor");
      element.ariaLabel = name ?? text;
      element.addEventListener("keydown", (event) => {
        const plain = !event.defaultPrevented && !event.isComposing;
        if (event.key === "Escape" && plain && !element.matches("[data-unsaved]")) close();
      });
      open.set(key, element);
      attach(key, element);
    }
    open.get(key).querySelector("input, textarea, select, button").focus();
  }

  return button(text, onclick, { class: "quiet", "data-key": key, "aria-label": name });
}

/** A button that makes a change at once; the announcement offers to undo it. */
export function action(key, text, edits, attributes = {}) {
  const { revision } = session;
  const onclick = () => attempt(async () => announce(await change(edits, revision)));
  return button(text, onclick, { class: "quiet", "data-key": key, ...attributes });
}

/**
 * A form whose `edits(values)` make one change. `blame(edit, name)` gives the field that answers
 * for an edit, or for its field `name`. `done(change, submitter)` replaces redrawing the page.
 */
export function changeForm({
  fields,
  submit = "Save",
  edits,
  blame,
  done,
  close,
  actions,
  danger,
}) {
  let { revision } = session;

  async function run(values, element, submitter) {
    const list = edits(values).filter(Boolean);
    if (!list.length) return close();
    let made;
    try {
      made = await change(list, revision, values.why);
    } catch (error) {
      if (error.status === 409) throw await conflict(error);
      if (error.findings.length)
        error.fields = error.findings.map((finding) => placed(finding, list));
      throw error;
    }
    element.removeAttribute("data-unsaved");
    close?.();
    announce(made);
    await (done ? done(made, submitter) : refresh());
  }

  async function conflict(error) {
    await refresh();
    ({ revision } = session);
    const advice = "What you typed is still here, and the page is up to date.";
    return new FieldError(null, `${error.message} ${advice}`);
  }

  function placed({ place, message }, list) {
    const [, at, name] = place.split(".");
    return { field: blame?.(list[at] ?? {}, name) ?? name, message };
  }

  const why = h(
    "details.why",
    h("summary", "Add a note for the history"),
    field("Note", input("why")),
  );
  const element = form({
    fields: [fields, why],
    submit,
    actions: [actions, close && button("Cancel", close)],
    run,
    danger,
  });
  element.addEventListener("input", () => element.setAttribute("data-unsaved", ""));
  return element;
}

/** Buttons that swap an item with its neighbours. `edit(order)` makes the edit for a new order. */
export function movers(items, at, name, edit) {
  return [
    [-1, "↑", "up"],
    [1, "↓", "down"],
  ].map(([step, arrow, way]) => {
    const possible = at + step in items;
    const order = possible ? items.with(at, items[at + step]).with(at + step, items[at]) : items;
    const attributes = {
      class: "quiet arrow",
      "aria-label": `Move ${name} ${way}`,
      disabled: !possible,
    };
    return items.length > 1 && action(`${way}-${items[at]}`, arrow, [edit(order)], attributes);
  });
}
