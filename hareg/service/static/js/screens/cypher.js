// A console for queries that read the graph, with the cookbook's examples.

import { get, post } from "../api.js";
import { button, counted, fill, h, joined, link, section, table } from "../dom.js";
import { FieldError, field, textarea } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { synsetAddress } from "../parts/synsets.js";

export const still = true;

const ROWS = 1000;
const TYPED = "hareg.query";

function cell(value) {
  if (Array.isArray(value)) return ["[", joined(value.map(cell)), "]"];
  if (value?.labels?.includes?.("Synset") && value.properties?.id)
    return link(synsetAddress(value.properties.id), String(value.properties.name));
  if (typeof value === "string" || Number.isInteger(value)) return value;
  return JSON.stringify(value);
}

function parameters(text) {
  try {
    return text ? JSON.parse(text) : null;
  } catch {
    throw new FieldError("parameters", 'Give them as JSON, such as {"word": "dog"}.');
  }
}

/** The cookbook's prose, whose only markup is `code`. */
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

export default async function cypher() {
  const { examples } = await get("cookbook");
  const keep = () => sessionStorage.setItem(TYPED, box.value);
  const attributes = {
    class: "code",
    rows: 9,
    required: true,
    spellcheck: "false",
    dir: "ltr",
    oninput: keep,
    "data-start": true,
  };
  const box = textarea("query", sessionStorage.getItem(TYPED) ?? examples[0].query, attributes);
  const about = h("p.muted");
  const count = h("p.hint", { role: "status" });
  const result = h("div.result");

  async function run(values) {
    fill(count);
    fill(result);
    const asked = { query: values.query, parameters: parameters(values.parameters), rows: ROWS };
    const { columns, rows, truncated } = await post("cypher", asked).catch((error) => {
      throw Object.assign(error, { field: "query" });
    });
    fill(
      count,
      counted(rows.length, "row"),
      truncated && ". There are more: page with SKIP and LIMIT.",
    );
    fill(
      result,
      table(
        "Result",
        columns,
        rows.map((row) => row.map(cell)),
      ),
    );
  }

  const element = form({
    fields: [
      about,
      field("Query", box, "Ctrl+Enter runs it."),
      h(
        "details",
        h("summary", "Parameters"),
        field("Parameters, as JSON", textarea("parameters", "", { class: "code" })),
      ),
    ],
    submit: "Run",
    run,
  });
  box.addEventListener("input", () => fill(about));

  function take(example) {
    box.value = example.query;
    keep();
    fill(about, prose(example.about));
    box.focus();
    element.requestSubmit();
  }

  const recipes = examples.map((example) =>
    h(
      "li",
      button(example.title, () => take(example), { class: "quiet" }),
    ),
  );
  return [
    h("h1", "Cypher"),
    h(
      "p.lead",
      "Ask the graph directly. A query here can only read. For programs there is the ",
      link("/docs", "HTTP API"),
      ".",
    ),
    h(
      "div.columns",
      h("div", element, h("div.report", count, result)),
      section("Cookbook", null, h("ul.recipes", recipes)),
    ),
  ];
}
