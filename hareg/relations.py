"""The one table of relations: names, inverses, Neo4j types and rules."""

from dataclasses import dataclass
from typing import Literal

from hareg.errors import check_choice
from hareg.model import Extra, Link

Ends = Literal["synset", "sense", "both"]


@dataclass(frozen=True, slots=True)
class Relation:
    """A kind of edge. Read from its source it is `name`; read from its target, `inverse`."""

    name: str
    inverse: str
    type: str
    ends: Ends
    # The relations of one hierarchy may not, between them, close a loop.
    hierarchy: Literal["is-a", "part-of", None] = None

    @property
    def symmetric(self) -> bool:
        return self.name == self.inverse


def _plain(ends: Ends, names: str) -> list[Relation]:
    """Relations from `name/inverse` pairs; a lone name is its own inverse."""
    pairs = [entry.split("/") for entry in names.split()]
    return [Relation(pair[0], pair[-1], pair[0].upper(), ends) for pair in pairs]


RELATIONS = (
    Relation("hypernym", "hyponym", "HYPERNYM", "synset", "is-a"),
    Relation("hypernym", "troponym", "TROPONYM_OF", "synset", "is-a"),
    Relation("instance_hypernym", "instance_hyponym", "INSTANCE_HYPERNYM", "synset", "is-a"),
    Relation("holo_part", "mero_part", "HOLO_PART", "synset", "part-of"),
    Relation("holo_member", "mero_member", "HOLO_MEMBER", "synset", "part-of"),
    Relation("holo_substance", "mero_substance", "HOLO_SUBSTANCE", "synset", "part-of"),
    *_plain(
        "synset",
        """entails/is_entailed_by causes/is_caused_by attribute eq_synonym ir_synonym
        holo_location/mero_location holo_portion/mero_portion be_in_state/state_of
        classifies/classified_by restricts/restricted_by subevent/is_subevent_of
        manner_of/in_manner role/involved patient/involved_patient direction/involved_direction
        source_direction/involved_source_direction target_direction/involved_target_direction
        co_role co_agent_instrument/co_instrument_agent co_agent_patient/co_patient_agent
        co_agent_result/co_result_agent co_instrument_patient/co_patient_instrument
        co_instrument_result/co_result_instrument""",
    ),
    *_plain(
        "both",
        """antonym similar verb_group also/also_from other/other_from
        domain_topic/has_domain_topic domain_region/has_domain_region
        exemplifies/is_exemplified_by anto_gradable anto_simple anto_converse
        feminine/has_feminine masculine/has_masculine young/has_young
        diminutive/has_diminutive augmentative/has_augmentative agent/involved_agent
        instrument/involved_instrument location/involved_location result/involved_result""",
    ),
    *_plain(
        "sense",
        """homonym derivation pertainym/has_pertainym participle/has_participle
        metaphor/has_metaphor metonym/has_metonym simple_aspect_ip/simple_aspect_pi
        secondary_aspect_ip/secondary_aspect_pi material/material_of event/event_of
        by_means_of/means_of undergoer/undergoer_of property/property_of state/state_for
        uses/used_by destination/destination_of body_part/body_part_of vehicle/vehicle_of""",
    ),
)
BY_TYPE = {relation.type: relation for relation in RELATIONS}
IS_A = tuple(relation.type for relation in RELATIONS if relation.hierarchy == "is-a")
PART_OF = tuple(relation.type for relation in RELATIONS if relation.hierarchy == "part-of")


def _steps() -> dict[str, list[tuple[str, bool]]]:
    steps: dict[str, list[tuple[str, bool]]] = {}
    for relation in RELATIONS:
        steps.setdefault(relation.name, []).append((relation.type, True))
        steps.setdefault(relation.inverse, []).append((relation.type, False))
    steps["hyponym"].append(("TROPONYM_OF", False))
    steps["holonym"] = [(kind, True) for kind in PART_OF]
    steps["meronym"] = [(kind, False) for kind in PART_OF]
    return steps


# Each public name, and the (type, forwards) edges that it follows. The first is what it stores.
STEPS = _steps()


def relation_name(spelling: str) -> str:
    """The public name for `Hypernyms`, `holo part` and the like."""
    name = spelling.strip().lower().replace(" ", "_").replace("-", "_")
    if name not in STEPS and name.removesuffix("s") in STEPS:
        return name.removesuffix("s")
    return check_choice("relation", name, STEPS)


def names_of(link_type: str, forwards: bool) -> list[str]:
    """Every public name under which an edge shows, its own name first."""
    relation = BY_TYPE[link_type]
    own = relation.name if forwards else relation.inverse
    wider = (name for name in ("hyponym", "holonym", "meronym") if name != own)
    return [own, *(name for name in wider if (link_type, forwards) in STEPS[name])]


def stored_link(
    source: str, name: str, target: str, pos: str, label: str = "", extra: Extra = None
) -> Link:
    """The one edge that stands for "`target` is a `name` of `source`", whose part of speech is
    `pos`. A plain `holonym` or `meronym` is taken as a part."""
    link_type, forwards = STEPS[name][0]
    if link_type == "HYPERNYM" and pos == "v":
        link_type = "TROPONYM_OF"
    if BY_TYPE[link_type].symmetric:
        forwards = source <= target
    if forwards:
        return Link(source, link_type, target, label, extra)
    return Link(target, link_type, source, label, extra)
