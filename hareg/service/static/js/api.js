// Hareg's HTTP API. Every failure becomes an ApiError whose message a person can act on.

export class ApiError extends Error {
  constructor(status, message, findings = []) {
    super(message);
    this.status = status;
    this.findings = findings;
  }
}

const TOKEN = "hareg.token";

export const token = () => sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);

export function keepToken(value, lasting = false) {
  for (const store of [sessionStorage, localStorage]) store.removeItem(TOKEN);
  if (value) (lasting ? localStorage : sessionStorage).setItem(TOKEN, value);
}

/** A path with its query, leaving out what is empty. */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export async function request(method, path, body, headers = {}) {
  if (token()) headers = { Authorization: `Bearer ${token()}`, ...headers };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`/api/${path}`, { method, body, headers }).catch(() => {
    throw new ApiError(0, "Hareg does not answer. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  const { detail, findings } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    detail ?? `Something went wrong in Hareg (status ${response.status}). Its log says more.`,
    findings,
  );
}

export const send = async (...parts) => (await request(...parts)).json();

export const get = (path, query) => send("GET", address(path, query));

export const post = (path, body) => send("POST", path, body);

export const details = (name) => get(`details/${encodeURIComponent(name)}`);

export const lookup = async (word, query) => (await get("lookup", { word, ...query })).senses;

/** A Map of the names that fit a synset. */
export async function find(names) {
  const found = new Map();
  for (let at = 0; at < names.length; at += 1000) {
    const { synsets } = await post("find", { names: names.slice(at, at + 1000) });
    for (const [name, synset] of Object.entries(synsets)) found.set(name, synset);
  }
  return found;
}

// A write whose answer was lost may have been applied. Sent again with its key, it applies once.
let unanswered = {};

async function write(path, body) {
  const what = JSON.stringify([path, body.edits]);
  if (unanswered.what !== what) {
    unanswered = { what, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  const made = await send("POST", path, body, { "Idempotency-Key": unanswered.key });
  unanswered = {};
  return made;
}

export const change = (edits, revision, note = "") => write("changes", { edits, revision, note });

export const undo = (id) => write(`changes/${id}/undo`, {});
