// From the address to a screen. A screen is a module whose default export returns its content.

import { fill, h, link, problem } from "./dom.js";
import { session } from "./session.js";

const main = document.querySelector("main");
const UNSAVED = "You have typed something that is not saved. Leave it?";
let routes, shown, shownAt, drawing;

// A screen is shown in three steps: `leave`, `session` (it has been read) and `drawn`.
// `changed` carries each change that the user makes.
export const events = new EventTarget();

const tell = (name) => events.dispatchEvent(new Event(name));
const unsaved = () => Boolean(main.querySelector("[data-unsaved]"));

export const mayLeave = () => !unsaved() || confirm(UNSAVED);

export function start(table) {
  routes = table;
  addEventListener("click", follow);
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
  addEventListener("popstate", () => {
    if (location.pathname + location.search === shownAt) return;
    if (mayLeave()) show();
    else history.pushState(null, "", shownAt);
  });
  show();
}

function follow(event) {
  const anchor = event.target.closest?.("a[href]");
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!anchor || modified || anchor.target || anchor.hash || anchor.protocol !== location.protocol)
    return;
  if (anchor.origin !== location.origin || !routeOf(anchor.pathname)) return;
  event.preventDefault();
  go(anchor.href);
}

const routeOf = (path) => routes.find(({ pattern }) => pattern.test(path));

export async function go(to) {
  if (!mayLeave()) return;
  const same = new URL(to, location).href === location.href;
  history[same ? "replaceState" : "pushState"](null, "", to);
  await show();
}

/** Note in the address what the screen already shows. */
export function remember(to) {
  history.replaceState(null, "", to);
  shownAt = location.pathname + location.search;
}

async function show() {
  const first = !shownAt;
  remember(location.href);
  tell("leave");
  if (!(await draw(problemPage))) return;
  scrollTo(0, 0);
  const start = main.querySelector("[data-start]");
  if (start || !first) (start ?? main).focus({ preventScroll: true });
}

/** Draw the screen again from fresh data. One that is `still` holds input, and stays as it is. */
export async function refresh() {
  if (shown?.still) return session.load().then(() => tell("session"));
  const key = document.activeElement?.dataset.key;
  // A form that is being filled in outlives even the deletion of its entry.
  await draw((error) => (unsaved() ? null : problemPage(error)));
  if (document.activeElement === document.body) focusOn(key);
}

export function focusOn(key) {
  const keyed = key && main.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`);
  (keyed || main.querySelector("[data-start]") || main).focus({ preventScroll: true });
}

const problemPage = (error) => [
  h("h1", error.status === 404 ? "Not found" : "This page cannot be shown"),
  problem(error),
  error.status === 404 &&
    h("p", "If it was deleted, the ", link("/history", "history"), " can bring it back."),
];

async function draw(failed) {
  drawing?.abort();
  const { signal } = (drawing = new AbortController());
  const route = routeOf(location.pathname);
  const query = Object.fromEntries(new URLSearchParams(location.search));
  main.setAttribute("aria-busy", "true");
  let screen, content;
  try {
    if (!route) throw new Error("The workbench has no such page.");
    // In this order, since a browser does not retry an import that failed while Hareg was down.
    await session.load();
    screen = await import(`./screens/${route.screen}.js`);
    if (signal.aborted) return false;
    if (session.lexicon(query.lexicon)) session.workIn(query.lexicon);
    tell("session");
    const name = decodeURIComponent(route.pattern.exec(location.pathname)[1] ?? "");
    content = await screen.default({ name, query, signal });
  } catch (error) {
    if (error.status === undefined && route) console.error(error);
    screen = null;
    content = failed(error);
  }
  if (signal.aborted) return false;
  main.removeAttribute("aria-busy");
  if (!content) return false;
  shown = screen;
  fill(main, content);
  document.title = `${main.querySelector("h1").textContent} · Hareg`;
  for (const tab of document.querySelectorAll("[data-section]")) {
    tab.ariaCurrent = tab.dataset.section === route?.section ? "page" : null;
  }
  tell("drawn");
  return true;
}
