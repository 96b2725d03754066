// A text box that lists matches as the user types.

import { fill, h, newId } from "../dom.js";

const PAUSE_MS = 120;

/** `find(text)` gives items and `show(item)` draws one. Enter on no item calls `enter(text)`. */
export function combobox(box, { find, show, choose, enter }) {
  const list = h("ul", { id: newId(), role: "listbox", "aria-label": "Matches" });
  const status = h("p.muted", { role: "status" });
  // A press in the list must not blur the box, which would close the list under the pointer.
  const popup = h(
    "div.popup",
    { hidden: true, tabindex: -1, onmousedown: (e) => e.preventDefault() },
    list,
    status,
  );
  let items = [];
  let active = -1;
  let turn = 0;

  Object.assign(box, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  Object.assign(box, { autocomplete: "off", spellcheck: false });
  box.setAttribute("aria-controls", list.id);

  function activate(at) {
    active = at;
    [...list.children].forEach((option, each) => (option.ariaSelected = String(each === at)));
    const option = list.children[at];
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    turn++;
    items = [];
    fill(list);
    activate(-1);
    popup.hidden = true;
    box.ariaExpanded = "false";
  }

  function take(item) {
    close();
    choose(item);
  }

  async function update() {
    const text = box.value.trim();
    if (!text) return close();
    const mine = ++turn;
    activate(-1);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (mine !== turn) return;
    let note = "Nothing matches.";
    const found = await find(text).catch((error) => ((note = error.message), []));
    if (mine !== turn) return;
    items = found;
    fill(
      list,
      items.map((item) =>
        h("li", { id: newId(), role: "option", onclick: () => take(item) }, show(item)),
      ),
    );
    fill(status, !items.length && note);
    popup.hidden = false;
    box.ariaExpanded = "true";
    activate(enter ? -1 : 0);
  }

  function onkeydown(event) {
    // An input method for Ethiopic uses these keys itself while it composes a letter.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const text = box.value.trim();
    if (step && popup.hidden) update();
    else if (step && items.length)
      activate((Math.max(active, -Math.max(step, 0)) + step + items.length) % items.length);
    else if (event.key === "Escape" && !popup.hidden) close();
    else if (event.key === "Enter" && items[active]) take(items[active]);
    else if (event.key === "Enter" && enter && text) {
      close();
      enter(text);
    } else return;
    event.preventDefault();
  }

  box.addEventListener("input", update);
  box.addEventListener("keydown", onkeydown);
  box.addEventListener("blur", close);
  return h("div.combobox", box, popup);
}
