// Labelled controls, each with a place for its error.

import { h, newId } from "../dom.js";

export class FieldError extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

export const input = (name, value = "", attributes = {}) =>
  h("input", {
    name,
    value,
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "none",
    ...attributes,
  });

export const textarea = (name, value = "", attributes = {}) =>
  h("textarea", { name, rows: 2, dir: "auto", ...attributes }, value);

export const options = (choices, chosen) =>
  choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));

export const select = (name, choices, chosen, attributes = {}) =>
  h("select", { name, ...attributes }, options(choices, chosen));

export const checkbox = (name, text, checked = false) =>
  h("label.check", h("input", { type: "checkbox", name, checked }), h("span", text));

/** `content` is a control, or an element around one. */
export function field(label, content, hint) {
  const control = content.matches("[name]") ? content : content.querySelector("[name]");
  const id = (control.id = newId());
  control.setAttribute("aria-describedby", `${id}-error${hint ? ` ${id}-hint` : ""}`);
  return h(
    "div.field",
    h("label", { for: id }, label),
    content,
    h("p.error", { id: `${id}-error`, role: "alert" }),
    hint && h("p.hint", { id: `${id}-hint` }, hint),
  );
}

export const row = (...fields) => h("div.fields", ...fields);

const parts = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

export const lines = (text) => parts(text, "\n");

export const wordList = (text) => parts(text, /[,፣|;፤]/);

/** Those of the values that differ from how they were, so that an edit overwrites no more. */
export const altered = (values, before) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
    ),
  );
