// Two words: every measure of their similarity, and the path between them.

import { address, find, get, lookup } from "../api.js";
import { distinct, empty, h, joined, later, link, section, table } from "../dom.js";
import { combobox } from "../parts/combobox.js";
import { field, input, row, select } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { searchHits } from "../parts/search.js";
import {
  PARTS_OF_SPEECH,
  beside,
  linkedSummary,
  notes,
  summary,
  synsetAddress,
  synsetLink,
} from "../parts/synsets.js";
import { twin } from "../parts/twins.js";
import { go } from "../router.js";
import { labelOf, session } from "../session.js";

const MEASURES = {
  wup: ["Wu–Palmer", "How deep their common ancestor lies. 0 to 1."],
  path: ["Path", "How few links lie between them. 0 to 1."],
  lch: ["Leacock–Chodorow", "The path against the taxonomy's depth."],
  res: ["Resnik", "How specific their common ancestor is."],
  jcn: ["Jiang–Conrath", "How little each adds to that ancestor."],
  lin: ["Lin", "What they share of what they are. 0 to 1."],
  lesk: ["Lesk", "The overlap of their glosses."],
  blend: ["Blend", "Taxonomy and glosses together."],
};
const CONTENTS = [
  ["intrinsic", "The taxonomy"],
  ["brown", "The Brown corpus"],
  ["semcor", "SemCor"],
];

/** What a word can mean. It is `own` if the working lexicon has it, unless only by its sound. */
async function side(word = "", sense) {
  const { working } = session;
  const [anywhere, inWorking, named] = await Promise.all([
    word ? lookup(word) : [],
    word && working ? lookup(word, { lexicon: working.id }) : [],
    find([sense || word]),
  ]);
  const own =
    inWorking.length > 0 && (anywhere[0]?.synset.language ?? working.language) === working.language;
  const [fixed] = named.values();
  const senses = (own ? inWorking : anywhere).map(({ synset }) => synset);
  const synsets = distinct([...senses, ...named.values()], ({ id }) => id);
  const spelt = own && !anywhere.length ? inWorking[0].lemma : word;
  return { word, own, fixed, synsets, name: fixed?.id ?? spelt };
}

function wordField(name, label, { word }, start) {
  const box = input(name, word, { required: true, "data-start": start });
  const list = combobox(box, {
    find: searchHits,
    show: (hit) => summary(hit.synset, { lemma: hit.lemma }),
    choose: (hit) => (box.value = hit.lemma),
    enter: () => box.form.requestSubmit(),
  });
  return field(label, list);
}

async function senseField(name, label, { synsets, fixed }) {
  const described = async (synset) => {
    const other = await twin(synset);
    const about = [
      PARTS_OF_SPEECH[synset.pos],
      other?.lemmas[0],
      (synset.gloss || other?.gloss)?.slice(0, 70),
    ];
    return [synset.id, about.filter(Boolean).join(" · ")];
  };
  const choices = [["", "Whichever is closest"], ...(await Promise.all(synsets.map(described)))];
  return synsets.length > 1 && field(label, select(name, choices, fixed?.id));
}

function step(synset, lcs) {
  const common = lcs.some(({ id }) => id === synset.id);
  const caption = common && h("span.eyebrow", "Lowest common subsumer");
  return h(common ? "div.step.lcs" : "div.step", caption, synsetLink(synset, 1), beside(synset, 1));
}

async function drawing({ a, b, reason }) {
  if (!a) return empty(reason);
  const ends = { a: a.id, b: b.id };
  const [path, { synsets: lcs }] = await Promise.all([get("path", ends), get("lcs", ends)]);
  const { synsets, turn, virtual_root: virtual, length } = path;
  if (length === null) return empty(path.reason);
  const apex = virtual
    ? h("div.step.virtual", "a root that all verbs share")
    : step(synsets[turn], lcs);
  const legs = [synsets.slice(0, turn + virtual).reverse(), synsets.slice(turn + 1)].filter(
    (leg) => leg.length,
  );
  const elsewhere = lcs.filter(({ id }) => !synsets.some((synset) => synset.id === id));
  return [
    h(
      "div.fork",
      apex,
      legs.length > 1 && h("div.legs-bar"),
      h(
        "div.legs",
        legs.map((leg) =>
          h(
            "ol",
            leg.map((synset) => h("li", step(synset, lcs))),
          ),
        ),
      ),
    ),
    h(
      "p.hint",
      `Length ${length}.`,
      elsewhere.length > 0 && [
        " A lowest common subsumer off this path: ",
        joined(elsewhere.map((synset) => synsetLink(synset, 1))),
        ".",
      ],
    ),
    h(
      "ul.rows",
      [a, b].map((synset) => h("li", linkedSummary(synset))),
    ),
    notes([a, b]),
  ];
}

function results(first, second, ic) {
  const sources = [...new Set([...first.synsets, ...second.synsets].map(({ lexicon }) => lexicon))];
  const lexicon = (first.own || second.own) && sources.join();
  const asked = Object.keys(MEASURES).map((measure) => [
    measure,
    get("similarity", { a: first.name, b: second.name, measure, ic, lexicon }),
  ]);
  const drawn = asked[0][1];

  async function score(comparison) {
    const [{ score: value, reason, a, b }, usual] = await Promise.all([comparison, drawn]);
    if (value === null)
      return [h("span.score", "–"), reason !== usual.reason && h("p.hint", reason)];
    const others = a && (a.id !== usual.a?.id || b.id !== usual.b?.id);
    const senses = others && joined([a, b].map(({ id, name }) => link(synsetAddress(id), name)));
    return [h("span.score", value > 1e12 ? "∞" : value.toFixed(3)), senses && h("p.hint", senses)];
  }

  const rows = asked.map(([measure, comparison]) => {
    const [name, about] = MEASURES[measure];
    return [
      [h("b", name), " ", h("span.tag", measure), h("p.hint", about)],
      later(score(comparison), "…"),
    ];
  });
  return h(
    "div.halves",
    section("Shortest path", null, later(drawn.then(drawing))),
    section(
      "Similarity",
      sources.length === 1 && h("span.hint", `in ${labelOf(sources[0])}`),
      table("Similarity", ["Measure", "Score"], rows),
    ),
  );
}

export default async function compare({ query }) {
  const [first, second] = await Promise.all([
    side(query.a, query.sense_a),
    side(query.b, query.sense_b),
  ]);
  const both = first.word && second.word;
  const choices = await Promise.all([
    senseField("sense_a", "Sense of the first", first),
    senseField("sense_b", "Sense of the second", second),
  ]);
  const element = form({
    fields: [
      row(
        h("div.stack", wordField("a", "First word", first, !first.word), choices[0]),
        h(
          "div.stack",
          wordField("b", "Second word", second, Boolean(first.word) && !both),
          choices[1],
        ),
        both &&
          field(
            "Information content from",
            select("ic", CONTENTS, query.ic),
            "For Resnik, Jiang–Conrath and Lin.",
          ),
      ),
    ],
    submit: "Compare",
    run({ a, b, ic, sense_a, sense_b }) {
      const senses = {
        sense_a: a === first.word && sense_a,
        sense_b: b === second.word && sense_b,
      };
      return go(address("/compare", { a, b, ...senses, ic: ic !== "intrinsic" && ic }));
    },
  });
  element.addEventListener(
    "change",
    ({ target }) => target.matches("select") && element.requestSubmit(),
  );
  const tries = [
    ["ውሻ", "ድመት"],
    ["በሬ", "horse"],
    ["walk", "run"],
  ].map(([a, b]) => link(address("/compare", { a, b }), `${a} and ${b}`));
  return [
    h("h1", "Compare"),
    h(
      "p.lead",
      "How close are two words, in one language or in two? ",
      !both && ["Try ", joined(tries), "."],
    ),
    element,
    both && results(first, second, query.ic),
  ];
}
