// A synset among its neighbours, drawn by Cytoscape. The list of links says the same in text.

import { counted, distinct, h } from "../dom.js";
import { events, go } from "../router.js";
import { inOrder, isBroader, isNarrower, term } from "./relations.js";
import { synsetAddress, wordsOf } from "./synsets.js";
import { twin } from "./twins.js";

const MOST_A_SIDE = 7;
const ROW = 54;
const NODE_WIDTH = 136;
const NARROW = 600;
const LONGEST_LABEL = 19;

const clipped = (text) =>
  text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;

async function labelOf(synset) {
  const other = await twin(synset);
  return [synset, other]
    .filter(Boolean)
    .map((each) => clipped(wordsOf(each, 1)))
    .join("\n");
}

/** Broader concepts and wholes go left, narrower ones and parts right, the rest where there is room. */
function sides(links) {
  const [left, right] = [[], []];
  for (const link of links) {
    const { relation } = link;
    if (isBroader(relation) || relation.startsWith("holo")) left.push(link);
    else if (isNarrower(relation) || relation.startsWith("mero")) right.push(link);
    else (left.length < right.length ? left : right).push(link);
  }
  return [left.slice(0, MOST_A_SIDE), right.slice(0, MOST_A_SIDE)];
}

function style(container) {
  const css = getComputedStyle(container);
  const colour = (name) => css.getPropertyValue(`--${name}`).trim();
  const node = {
    label: "data(label)",
    shape: "round-rectangle",
    width: NODE_WIDTH,
    height: 44,
    color: colour("ink"),
    "background-color": colour("card"),
    "border-color": colour("rule-strong"),
    "border-width": 1,
    "font-family": "Noto Sans Ethiopic, Source Serif, serif",
    "font-size": 14,
    "line-height": 1.25,
    "text-valign": "center",
    "text-wrap": "wrap",
  };
  const edge = {
    width: 1.25,
    color: colour("muted"),
    "line-color": colour("rule-strong"),
    "curve-style": "round-taxi",
    "taxi-direction": "data(direction)",
    "taxi-turn": "data(turn)",
    "taxi-turn-min-distance": 0,
    "target-label": "data(label)",
    "target-text-offset": "data(offset)",
    "target-text-margin-y": -9,
    "font-family": css.fontFamily.replaceAll('"', ""),
    "font-size": 11,
  };
  return [
    { selector: "node", style: node },
    { selector: "edge", style: edge },
    { selector: "edge.taxonomy", style: { "line-color": colour("accent") } },
    {
      selector: ".pointed",
      style: { "border-color": colour("accent"), "background-color": colour("wash") },
    },
    {
      selector: "#centre",
      style: { "background-color": colour("accent"), color: colour("paper"), "border-width": 0 },
    },
  ];
}

/** Where the centre and the columns stand. On a narrow screen all neighbours hang below it. */
function arrange([left, right], width) {
  if (width < NARROW) {
    const x = Math.min(width - NODE_WIDTH - 20, 200);
    return [...left, ...right].map((link, at) => ({
      link,
      x,
      y: (at + 1) * ROW,
      direction: "downward",
      turn: "100%",
      offset: 62,
    }));
  }
  const reach = Math.min((width - NODE_WIDTH) / 2 - 10, 300);
  const column = (links, x) =>
    links.map((link, at) => ({
      link,
      x,
      y: (at - (links.length - 1) / 2) * ROW,
      direction: "horizontal",
      turn: "18px",
      offset: 58,
    }));
  return [...column(left, -reach), ...column(right, reach)];
}

export function graph(synset, links) {
  const others = links.filter(({ target }) => target.id !== synset.id);
  const neighbours = distinct(
    inOrder(others),
    ({ relation, target }) => `${relation} ${target.id}`,
  );
  const columns = sides(neighbours);
  const drawn = columns.flat();
  if (!drawn.length) return null;
  const container = h("div.graph", {
    role: "img",
    "aria-busy": "true",
    "aria-label": `${wordsOf(synset)} among its neighbours`,
  });
  let cy, drawnWidth;

  const ready = Promise.all([
    import("../../vendor/cytoscape.esm.min.js"),
    Promise.all([synset, ...drawn.map(({ target }) => target)].map(labelOf)),
    document.fonts.load("14px 'Noto Sans Ethiopic', 'Source Serif'", "ሀa"),
  ]);

  // Leaving the page may cut these off before anything has been drawn.
  ready.catch(() => {});

  async function draw() {
    const [{ default: cytoscape }, [centre, ...labels]] = await ready;
    const width = container.clientWidth;
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    const places = arrange(columns, width);
    const heights = [0, ...places.map(({ y }) => y)];
    container.style.height = `${Math.max(...heights) - Math.min(...heights) + ROW + 16}px`;
    const elements = places.flatMap(({ link, x, y, ...route }, at) => [
      { data: { id: `n${at}`, label: labels[at], synset: link.target.id }, position: { x, y } },
      {
        data: {
          source: "centre",
          target: `n${at}`,
          label: term(link.relation).toLowerCase(),
          ...route,
        },
        classes: isBroader(link.relation) || isNarrower(link.relation) ? "taxonomy" : "",
      },
    ]);
    cy?.destroy();
    cy = cytoscape({
      container,
      elements: [{ data: { id: "centre", label: centre }, position: { x: 0, y: 0 } }, ...elements],
      style: style(container),
      layout: { name: "preset", padding: 2 },
      maxZoom: 1,
      pixelRatio: Math.max(devicePixelRatio, 2),
      // The wheel and the finger should scroll the page.
      userZoomingEnabled: false,
      userPanningEnabled: false,
      boxSelectionEnabled: false,
      autoungrabify: true,
      autounselectify: true,
    });
    cy.on("tap", "node[synset]", ({ target }) => go(synsetAddress(target.data("synset"))));
    cy.on("mouseover mouseout", "node[synset]", ({ target, type }) => {
      target.toggleClass("pointed", type === "mouseover");
      container.classList.toggle("pointing", type === "mouseover");
    });
  }

  const watcher = new ResizeObserver(() =>
    draw()
      .catch(() => container.replaceWith(h("p.hint", "The graph could not be drawn.")))
      .finally(() => container.removeAttribute("aria-busy")),
  );
  watcher.observe(container);
  events.addEventListener("drawn", function release() {
    if (container.isConnected) return;
    events.removeEventListener("drawn", release);
    watcher.disconnect();
    cy?.destroy();
  });
  const more = neighbours.length - drawn.length;
  return [container, more > 0 && h("p.hint", `The list below has ${counted(more, "more link")}.`)];
}
