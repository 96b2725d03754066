// A form that submits once at a time, and shows each error at its field.

import { fill, h } from "../dom.js";
import { FieldError } from "./fields.js";
import { signIn } from "./sign-in.js";

function valuesOf(element) {
  const values = {};
  for (const control of element.querySelectorAll("[name]")) {
    if (control.closest("[hidden]") || (control.type === "radio" && !control.checked)) continue;
    const value =
      control.read?.() ?? (control.type === "checkbox" ? control.checked : control.value.trim());
    if (control.required && !value) throw new FieldError(control.name, "This is needed.");
    values[control.name] = value;
  }
  return values;
}

/** `run(values, form, submitter)` does the work, and throws what the user should see. */
export function form({ fields, submit, actions, run, danger = false }) {
  const general = h("p.error", { role: "alert" });
  const send = h(danger ? "button.danger" : "button.primary", submit);
  const element = h(
    "form",
    { novalidate: true, onsubmit, onkeydown },
    fields,
    general,
    h("div.actions", send, actions),
  );

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      element.requestSubmit();
    }
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    for (const place of element.querySelectorAll(".error")) fill(place);
    for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
    element.ariaBusy = "true";
    try {
      await run(valuesOf(element), element, event.submitter);
    } catch (error) {
      report(error);
    } finally {
      element.ariaBusy = null;
    }
  }

  function report(error) {
    if (error.status === 401) {
      fill(general, "Sign in, then try again. What you typed is still here.");
      return signIn();
    }
    if (!(error instanceof FieldError) && error.status === undefined) console.error(error);
    for (const { field, message } of error.fields ?? [error]) {
      const control = field && element.querySelector(`.field [name="${CSS.escape(field)}"]`);
      const place = control?.closest(".field").querySelector(".error") ?? general;
      place.append(place.hasChildNodes() ? " " : "", message);
      if (control) control.ariaInvalid = "true";
    }
    (element.querySelector("[aria-invalid]") ?? send).focus();
  }

  return element;
}
