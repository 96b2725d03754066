// Creating lexicons, describing them, and switching them on and off.

import { address, send } from "../api.js";
import { button, h, link } from "../dom.js";
import { opener, slot } from "../parts/editor.js";
import { FieldError, altered, field, input, row, textarea } from "../parts/fields.js";
import { signInTo } from "../parts/sign-in.js";
import { attempt } from "../parts/toast.js";
import { go } from "../router.js";
import { labelOf, languageName, session } from "../session.js";

const LANGUAGES = ["am", "om", "ti", "so", "en", "hi", "ml"];
const LICENCES = [
  ["https://creativecommons.org/licenses/by/4.0/", "CC BY 4.0"],
  ["https://creativecommons.org/licenses/by-sa/4.0/", "CC BY-SA 4.0"],
  ["https://creativecommons.org/publicdomain/zero/1.0/", "CC0"],
];

const offering = (control, id, choices) => {
  control.setAttribute("list", id);
  return h(
    "div",
    control,
    h(
      "datalist",
      { id },
      choices.map(([value, text]) => h("option", { value }, text)),
    ),
  );
};

export const languageField = (
  name,
  value,
  attributes,
  hint = "A code: am for Amharic, om for Oromo.",
) =>
  field(
    "Language",
    offering(
      input(name, value, attributes),
      "languages",
      LANGUAGES.map((tag) => [tag, languageName(tag)]),
    ),
    hint,
  );

const contactFields = (lexicon) =>
  row(
    field(
      "Licence",
      offering(input("license", lexicon.license), `licences-${lexicon.id}`, LICENCES),
      "Goes into exported files.",
    ),
    field("Contact email", input("email", lexicon.email, { type: "email" })),
  );

function creation() {
  const id = input("lexicon", "", { required: true, oninput: () => (id.chosen = true) });
  function suggestId({ target }) {
    if (!id.chosen)
      id.value = (target.value.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? []).join("-").slice(0, 40);
  }
  return {
    fields: [
      field("Name", input("label", "", { required: true, oninput: suggestId })),
      row(
        field("Short id", id, "Latin letters and digits. It cannot be changed later."),
        languageField("language", "am", { required: true }),
      ),
      contactFields({}),
    ],
    submit: "Create lexicon",
    edits({ why, ...about }) {
      if (session.lexicon(about.lexicon))
        throw new FieldError("lexicon", "Another lexicon has this id.");
      return [{ op: "create_lexicon", ...about }];
    },
    blame: (edit, name) => name ?? "lexicon",
    done: () => go(address("/review/progress", { lexicon: id.value.trim() })),
  };
}

const description = (lexicon) => ({
  fields: [
    row(
      field("Name", input("label", lexicon.label, { required: true })),
      field("Version", input("version", lexicon.version)),
    ),
    contactFields(lexicon),
    field("Web address", input("url", lexicon.url)),
    field("How to cite it", textarea("citation", lexicon.citation)),
    field("Notice", textarea("note", lexicon.note), "Shown wherever its entries appear."),
  ],
  edits({ why, ...about }) {
    const changes = altered(about, lexicon);
    return [
      Object.keys(changes).length > 0 && { op: "update_lexicon", lexicon: lexicon.id, ...changes },
    ];
  },
});

function tools(lexicon) {
  const { id, locked, enabled } = lexicon;
  const name = labelOf(id);
  const tool = (key, text, work) =>
    button(text, work, {
      class: "quiet",
      "data-key": `${key}-${id}`,
      "aria-label": `${text} ${name}`,
    });
  const set = (switches) => () => attempt(() => send("PATCH", `lexicons/${id}`, switches));
  const disable = () =>
    confirm(`Leave ${name} out of everybody's searches and scores?`) && set({ enabled: false })();
  function drop() {
    const warning = `Delete ${name} with all its entries? This cannot be undone here. If it has edits, the server keeps a backup. Type ${id} to confirm.`;
    if (prompt(warning)?.trim() === id) attempt(() => send("DELETE", `lexicons/${id}?force=true`));
  }
  return h(
    "div.tools",
    !locked && opener(`about-${id}`, "Describe", () => description(lexicon), `Describe ${name}`),
    tool("lock", locked ? "Unlock" : "Lock", set({ locked: !locked })),
    enabled ? tool("enable", "Disable", disable) : tool("enable", "Enable", set({ enabled: true })),
    !locked && tool("drop", "Delete", drop),
  );
}

function item(lexicon) {
  const { id, language, version, license, citation, note, locked, enabled } = lexicon;
  const marks = [
    id === session.working?.id && "working",
    locked && "read-only",
    !enabled && "disabled",
  ];
  const name = enabled
    ? link(address("/review/progress", { lexicon: id }), labelOf(id))
    : labelOf(id);
  return h(
    "li.stacked",
    h(
      "div.heading",
      h(
        "p.title",
        name,
        marks.map((mark) => mark && [" ", h("span.badge", mark)]),
      ),
      session.curator && tools(lexicon),
    ),
    h(
      "p.hint",
      [languageName(language), id, `version ${version}`, license].filter(Boolean).join(" · "),
    ),
    citation && h("p.hint", citation),
    note && h("p.note", note),
    slot(`about-${id}`),
  );
}

export default function lexicons() {
  const create = session.curator && opener("create", "New lexicon", creation);
  if (create) create.className = "primary";
  return h(
    "div.reading",
    h("div.heading", h("h1", "Lexicons"), create),
    h("p.lead", "A lexicon is one wordnet in one language."),
    !session.curator && signInTo("create or change lexicons"),
    slot("create"),
    h("ul.rows", session.lexicons.map(item)),
  );
}
