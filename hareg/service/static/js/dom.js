// Building elements. A string always becomes a text node, so users' text stays text.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {lang: "am", onclick}, "text", node, [more])`. Empty children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, text);

export const link = (href, ...children) => h("a", { href }, ...children);

export const section = (title, actions, ...children) =>
  h("section", h("div.heading", h("h2", title), actions), ...children);

export const empty = (...children) => h("p.muted", ...children);

export const problem = (error) => h("p.problem", { role: "alert" }, error.message);

/** A place that shows a promised part when it comes, or why it did not. */
export function later(promise, waiting = "Loading…") {
  const place = h("div", { "aria-busy": "true" }, empty(waiting));
  promise.catch(problem).then((content) => fill(place, content).removeAttribute("aria-busy"));
  return place;
}

export function table(caption, columns, rows) {
  const cell = (value) =>
    typeof value === "number" ? h("td.number", figure(value)) : h("td", value);
  const numeric = (at) => rows.some((row) => typeof row[at] === "number");
  const head = columns.map((name, at) =>
    h(numeric(at) ? "th.number" : "th", { scope: "col" }, name),
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": caption },
    h(
      "table",
      h("thead", h("tr", head)),
      h(
        "tbody",
        rows.map((row) => h("tr", row.map(cell))),
      ),
    ),
  );
}

export const figure = (value) =>
  Number.isInteger(value) ? value.toLocaleString("en") : value.toFixed(3);

export const percent = (share) => `${Math.round(100 * share)}%`;

export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

/** `Holo part` for `holo_part`. */
export const spoken = (name) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " ");

const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const time = (iso) => h("time", { datetime: iso }, TIME.format(new Date(iso)));

export const joined = (nodes, separator = ", ") =>
  nodes.flatMap((node, at) => (at ? [separator, node] : [node]));

export const distinct = (items, key) => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

export function grouped(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups];
}

let ids = 0;
export const newId = () => `e${++ids}`;
