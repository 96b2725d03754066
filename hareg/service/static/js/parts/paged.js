// A long list that grows a page at a time.

import { button, figure, h } from "../dom.js";

/** `draw(items)` gives, or promises, their rows. */
export function paged(selector, items, draw, size) {
  const list = h(selector);
  let shown = 0;
  const more = button("", extend, { class: "quiet" });

  async function extend() {
    const page = items.slice(shown, (shown += size));
    more.textContent = `Show more (${figure(Math.max(items.length - shown, 0))} left)`;
    more.hidden = shown >= items.length;
    const rows = draw(page);
    list.append(...(Array.isArray(rows) ? rows : await rows));
  }

  extend();
  return [list, more];
}
