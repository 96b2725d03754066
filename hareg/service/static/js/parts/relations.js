// Relations in a linguist's words. The API names all of them; these are the everyday ones.

import { spoken } from "../dom.js";

// Each has its term, and how it reads from the entry to the target.
export const EVERYDAY = {
  hypernym: ["Hypernym", "is a kind of"],
  instance_hypernym: ["Instance of", "is one"],
  hyponym: ["Hyponym", "has the kind"],
  troponym: ["Troponym", "is done in the manner"],
  instance_hyponym: ["Instance", "has the instance"],
  antonym: ["Antonym", "is the opposite of"],
  holo_part: ["Holonym (part)", "is a part of"],
  holo_member: ["Holonym (member)", "is a member of"],
  holo_substance: ["Holonym (substance)", "is a substance of"],
  mero_part: ["Meronym (part)", "has the part"],
  mero_member: ["Meronym (member)", "has the member"],
  mero_substance: ["Meronym (substance)", "is made of"],
  homonym: ["Homonym", "is spelt or said like"],
  entails: ["Entails", "cannot be done without"],
  causes: ["Causes", "brings about"],
  similar: ["Similar", "is close in meaning to"],
  derivation: ["Derivation", "shares its root with"],
};
const ORDER = Object.keys(EVERYDAY);

export const term = (relation) => EVERYDAY[relation]?.[0] ?? spoken(relation);

export const reading = (relation) => EVERYDAY[relation]?.[1];

const place = (relation) => (relation in EVERYDAY ? ORDER.indexOf(relation) : ORDER.length);

export const inOrder = (links) => links.toSorted((a, b) => place(a.relation) - place(b.relation));

export const isBroader = (relation) => relation.endsWith("hypernym");

export const isNarrower = (relation) => /(hyponym|troponym)$/.test(relation);
