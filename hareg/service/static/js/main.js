// The workbench's addresses. `hareg/service/workbench.py` serves the page at each of them.

import "./parts/masthead.js";
import { start } from "./router.js";

const ROUTES = [
  [/^\/$/, "home", "explore"],
  [/^\/search$/, "search", "explore"],
  [/^\/word\/(.+)$/, "word", "explore"],
  [/^\/synset\/(.+)$/, "synset/page", "explore"],
  [/^\/new$/, "new", "explore"],
  [/^\/review\/progress$/, "review/progress", "review"],
  [/^\/review\/entries$/, "review/entries", "review"],
  [/^\/review\/(drafts|proposals)$/, "review/drafts", "review"],
  [/^\/review\/sentences$/, "review/sentences", "review"],
  [/^\/compare$/, "compare"],
  [/^\/disambiguate$/, "disambiguate/page", "disambiguate"],
  [/^\/history$/, "history"],
  [/^\/lexicons$/, "lexicons"],
  [/^\/files$/, "files"],
  [/^\/cypher$/, "cypher"],
];

start(ROUTES.map(([pattern, screen, section = screen]) => ({ pattern, screen, section })));
