// Importing a file after a preview of its errors, exporting a lexicon, and taking a backup.

import { address, post, request } from "../api.js";
import { button, counted, empty, figure, fill, h, link, section, spoken } from "../dom.js";
import { FieldError, checkbox, field, input, row, select } from "../parts/fields.js";
import { findingList } from "../parts/findings.js";
import { form } from "../parts/form.js";
import { refresh } from "../router.js";
import { labelOf, languageName, session } from "../session.js";
import { languageField } from "./lexicons.js";

export const still = true;

const IMPORTS = [
  ["", "Tell by its ending"],
  ["sheet", "Sheet: one row an entry"],
  ["dictionary", "Dictionary: word, part of speech, English"],
  ["lmf", "WN-LMF"],
  ["omw", "Open Multilingual Wordnet tab file"],
];
const EXPORTS = [
  ["xml", "WN-LMF (.xml), which holds everything"],
  ["xlsx", "Excel sheet (.xlsx)"],
  ["csv", "CSV sheet (.csv)"],
  ["tsv", "Tab-separated sheet (.tsv)"],
  ["tab", "Open Multilingual Wordnet (.tab)"],
  ["graphml", "GraphML (.graphml)"],
  ["xml.gz", "WN-LMF, compressed (.xml.gz)"],
];
// Excel reads a CSV file as UTF-8 only after a byte order mark.
const SAMPLE = `\ufeffword,pos,gloss,example,english,hypernym
እንስሳ,noun,የሚንቀሳቀስ ሕያው ፍጡር,,animal.n.01,
ውሻ,noun,ቤት የሚጠብቅ ለማዳ እንስሳ,ውሻው ጮኸ።,dog.n.01,እንስሳ
`;
// The API's messages name the command's options, which are fields here.
const OPTIONS = {
  lang: "Language",
  lexicon: "Short id",
  format: "Format",
  replace: "Replace",
  force: "Even if it has edits",
};

const inFormTerms = (message) =>
  message.replace(
    /`?--(lang|lexicon|format|replace|force)\b`?/g,
    (flag, name) => `“${OPTIONS[name]}”`,
  );

const listed = (findings) =>
  findingList(findings.map((finding) => ({ ...finding, message: inFormTerms(finding.message) })));

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function download(path) {
  const response = await request("GET", path);
  save(
    await response.blob(),
    response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1],
  );
  return response;
}

function report({ lexicons, warnings, left_out: leftOut, dry_run: preview, replaced }, confirm) {
  const line = ({ id, label, language, counts }) => {
    const figures = Object.entries(counts).map(
      ([name, count]) => `${spoken(name)} ${figure(count)}`,
    );
    const name = preview ? label : link(address("/review/progress", { lexicon: id }), label);
    return [h("p.title", name), h("p.hint", [id, languageName(language), ...figures].join(" · "))];
  };
  return [
    h("p.notice", preview ? "No errors. Nothing is stored until you import." : "Imported."),
    lexicons.map(line),
    preview && replaced.length > 0 && h("p.note", `This replaces ${replaced.join(", ")}.`),
    listed([...warnings, ...leftOut]),
    preview && confirm,
  ];
}

function importing() {
  // Cleared first, so that choosing the same file again reads its corrections.
  const files = h("input", {
    type: "file",
    name: "file",
    multiple: true,
    required: true,
    onclick: () => (files.value = ""),
  });
  const result = h("div.report", { role: "status" });
  const confirm = h("button.primary", { value: "import" }, "Import");

  async function run({ file, ...choices }, element, submitter) {
    const body = new FormData();
    for (const each of files.files) {
      await each
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          throw new FieldError("file", "The file has changed since you chose it. Choose it again.");
        });
      body.append("file", each);
    }
    const preview = submitter !== confirm;
    for (const [name, value] of Object.entries({ ...choices, dry_run: preview }))
      if (value) body.append(name, value);
    fill(result, empty(preview ? "Checking…" : "Importing…"));
    try {
      fill(result, report(await post("import", body), h("div.actions", confirm)));
    } catch (error) {
      const errors = error.findings.filter(({ severity }) => severity === "error").length;
      fill(result, listed(error.findings));
      error.message = errors
        ? `Nothing was imported. Correct ${counted(errors, "error")}, then choose the file again.`
        : inFormTerms(error.message);
      throw error;
    }
    if (preview) confirm.focus();
    else await refresh();
  }

  const sample = button(
    "Download a sample sheet",
    () => save(new Blob([SAMPLE], { type: "text/csv" }), "sample.csv"),
    { class: "quiet" },
  );
  const element = form({
    fields: [
      field("File", files, "An Excel or CSV sheet needs the columns word, pos and gloss."),
      field("Format", select("format", IMPORTS)),
      row(
        field("Short id", input("lexicon"), "Optional: the file's own."),
        languageField("lang", "", {}, "Optional: told by the script."),
      ),
      h(
        "div",
        checkbox("replace", "Replace a lexicon with this id"),
        checkbox("force", "Even if it has edits (they are backed up first)"),
      ),
    ],
    submit: "Check the file",
    actions: sample,
    run,
  });
  element.append(result);
  element.addEventListener("input", () => fill(result));
  return element;
}

function exporting() {
  const result = h("div", { role: "status" });
  const lexicons = session.lexicons.map(({ id }) => [id, labelOf(id)]);
  async function run({ lexicon, format }) {
    fill(result);
    const { headers } = await download(address(`lexicons/${lexicon}/export`, { format }));
    const leftOut = JSON.parse(headers.get("Hareg-Left-Out"));
    fill(
      result,
      h("p.notice", "The file is among your downloads."),
      leftOut.map((message) => h("p.note", message)),
    );
  }
  const fields = [
    field("Lexicon", select("lexicon", lexicons, session.working?.id)),
    field("Format of the export", select("format", EXPORTS)),
  ];
  return [form({ fields, submit: "Export", run }), result];
}

export default function files() {
  const backup = form({
    fields: h(
      "p.muted",
      "One file with everybody's lexicons, their history, and the labelled sentences.",
    ),
    submit: "Download a backup",
    run: () => download("backup"),
  });
  return [
    h("h1", "Import and export"),
    h(
      "div.halves",
      section("Import", null, importing()),
      h(
        "div",
        session.lexicons.length > 0 && section("Export", null, exporting()),
        section("Backup", null, backup),
      ),
    ),
  ];
}
