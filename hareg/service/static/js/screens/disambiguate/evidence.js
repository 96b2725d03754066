// Each method has evidence of its own: plain values, named weights, and tables that may nest.

import { figure, h, spoken, table } from "../../dom.js";

const isRecord = (value) => value?.constructor === Object;
const isTable = (value) => Array.isArray(value) && isRecord(value[0]);
const isWeights = (value) => isRecord(value) && Object.values(value).every(Number.isFinite);
const isEmpty = (value) =>
  value === null || (typeof value === "object" && !Object.keys(value).length);

function brief(value) {
  if (typeof value === "number") return figure(value);
  if (Array.isArray(value)) return value.map(brief).join(", ");
  if (!isRecord(value)) return String(value ?? "");
  return Object.entries(value)
    .map(([name, item]) => `${name} ${brief(item)}`)
    .join(", ");
}

/** Bars, strongest first. */
function weights(record) {
  const rows = Object.entries(record)
    .filter(([, weight]) => Math.abs(weight) >= 0.005)
    .sort((a, b) => b[1] - a[1]);
  const max = Math.max(...rows.map(([, weight]) => Math.abs(weight)));
  const bar = ([name, weight]) => [
    h("dt", spoken(name)),
    h(
      weight < 0 ? "dd.against" : "dd",
      h("progress", { value: Math.abs(weight), max, "aria-hidden": "true" }),
      h("span", `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`),
    ),
  ];
  return (
    rows.length > 0 && [
      h("dl.bars", rows.map(bar)),
      h("p.hint", "A plus speaks for this sense, and a minus against it."),
    ]
  );
}

function records(name, rows) {
  if (rows.some((row) => Object.values(row).some(isTable))) return rows.map(evidenceOf);
  const columns = Object.keys(rows[0]);
  const cell = (value) => (typeof value === "number" ? value : brief(value));
  const cells = rows.map((row) => columns.map((column) => cell(row[column])));
  return [h("p.hint", `${spoken(name)}:`), table(spoken(name), columns.map(spoken), cells)];
}

export function evidenceOf(record) {
  const [plain, drawn] = [[], []];
  for (const [name, value] of Object.entries(record)) {
    if (isEmpty(value)) continue;
    if (isTable(value)) drawn.push(records(name, value));
    else if (isWeights(value)) drawn.push(weights(value));
    else plain.push(`${spoken(name)}: ${brief(value)}`);
  }
  return [plain.length > 0 && h("p.hint", plain.join(" · ")), drawn];
}
