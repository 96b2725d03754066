// Signing in with a curator's token.

import { keepToken, send } from "../api.js";
import { button, h } from "../dom.js";
import { refresh } from "../router.js";
import { FieldError, checkbox, field, input } from "./fields.js";
import { form } from "./form.js";

export function signIn() {
  if (document.querySelector("dialog")) return;
  const close = () => dialog.close();
  const hint = [
    "Whoever runs Hareg gives you one, with ",
    h("code", "hareg curator add NAME"),
    ".",
  ];
  const dialog = h(
    "dialog",
    { "aria-label": "Sign in", onclose: () => dialog.remove() },
    h("h2", "Sign in"),
    form({
      fields: [
        field("Your token", input("token", "", { type: "password", required: true }), hint),
        checkbox("lasting", "Stay signed in on this computer"),
      ],
      submit: "Sign in",
      actions: button("Cancel", close),
      async run({ token, lasting }) {
        const wellFormed = /^[!-~]+$/.test(token);
        const asked =
          wellFormed && (await send("GET", "whoami", null, { Authorization: `Bearer ${token}` }));
        if (!asked.curator)
          throw new FieldError("token", "This token is not known, or has been revoked.");
        keepToken(token, lasting);
        close();
        await refresh();
      },
    }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

export const signInTo = (what) =>
  h("p.notice", `Only curators can ${what}. `, button("Sign in", signIn));
