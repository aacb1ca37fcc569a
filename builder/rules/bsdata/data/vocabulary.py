"""Every word of the format that Muster knows. Any other is reported, and never guessed at."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from builder.model.words import shorten
from builder.rules.bsdata.data.elements import local


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Modifiers apply in these stages, and in their listed order within each.
_STAGES = (
    "set add remove set-primary unset-primary",
    "append prepend",
    "increment decrement multiply divide modulo power exponent triangular",
    "floor ceil",
    "cumulative-add cumulative-multiply cumulative-power replace",
)
STAGE_OF = {kind: stage for stage, kinds in enumerate(_STAGES) for kind in kinds.split()}
ARITHMETIC = frozenset(kind for kind, stage in STAGE_OF.items() if stage > 1) - {"replace"}

MESSAGE_FIELDS = ("error", "warning", "info")
MODIFIED_FIELDS = _words(
    "name annotation hidden category page description readme defaultAmount "
    "defaultSelectionEntryId error warning info "
    # Data converted from the first format kept these as its constraints' ids.
    "minSelections maxSelections minInForce maxInForce minInRoster maxInRoster minPoints maxPoints"
)
COUNTED_FIELDS = _words("selections forces associations")
LIMIT = "limit::"

ENTRY_TAGS = _words("selectionEntry selectionEntryGroup forceEntry categoryEntry")
INFO_TAGS = _words("profile rule infoGroup")

ENTRY_KINDS = _words("unit model upgrade mount crew unit-group")
KINDS_IN_SCOPE = {
    "unit": _words("unit"),
    "model": _words("model"),
    "upgrade": _words("upgrade"),
    "model-or-unit": _words("model unit"),
    "not-upgrade": ENTRY_KINDS - {"upgrade"},
}
SCOPES = _words(
    "self parent ancestor force roster primary-catalogue primary-category root-entry"
) | {scope + ending for scope in (*KINDS_IN_SCOPE, "root-entry") for ending in ("", "-self")}

UNKNOWN_CHILDREN = _words("header")  # any other is a kind of entry, or an id that may dangle

COMPARISONS = _words("atLeast atMost equalTo notEqualTo greaterThan lessThan")
CONDITIONS = COMPARISONS | _words("instanceOf notInstanceOf always never before")
LOGICAL_GROUPS = _words("and or not count")
SUM_GROUPS = _words("add subtract multiply divide modulo power min max")
COMPARING_GROUPS = _words("greater greaterOrEqual less lessOrEqual equal notEqual")
CONSTRAINTS = _words("min max exactly")

CONTAINERS = _words(
    "alias associationLinks associations attributeTypes attributes catalogueLinks categoryEntries "
    "categoryLinks characteristicTypes characteristics comment conditionGroups conditions "
    "constraints costTypes costs description entryLinks forceEntries forceEntryLinks formatRules "
    "infoGroups infoLinks localConditionGroups modifierGroups modifiers profileTypes profiles "
    "publications readme repeats rules selectionEntries selectionEntryGroups sharedAssociations "
    "sharedForceEntries sharedInfoGroups sharedProfiles sharedRules sharedSelectionEntries "
    "sharedSelectionEntryGroups"
)
_PROSE = _words("comment description readme message")
_GATES = _words("conditions conditionGroups localConditionGroups repeats")
_RULES = _words("constraints modifiers modifierGroups") | _GATES
_HELD_BY_RULE = {
    **dict.fromkeys(("constraint", "condition", "repeat"), _PROSE),
    "modifierGroup": _GATES | _words("modifiers modifierGroups"),
}
# Editors leave one kind of element's attributes on another, so these serve for all rules alike.
_ATTRIBUTES = _words(
    "affects arg automatic childId childName collapsible collective comment field flatten hidden "
    "id import includeChildForces includeChildSelections join label max message min name negative "
    "noindex page percentValue position publicationId queryFromSelf repeats roundUp scope shared "
    "skipIfPresent sortIndex type value"
)
_LIKE_AN_ID = re.compile(r"\d|^[a-f]+(-[a-f]+)+$")


class Unknown(NamedTuple):
    """Something in the data that Muster does not understand."""

    what: str  # such as "modifier type"
    word: str
    element: Element

    def __str__(self) -> str:
        return f"the {self.what} “{shorten(self.word)}”"


def is_id(word: str, ids: Container[str]) -> bool:
    """Rules often name an entry that has since been deleted, which is not an unknown word."""
    return word in ids or bool(_LIKE_AN_ID.search(word))


def unknown_parts(element: Element, known: Container[str] = CONTAINERS) -> Iterator[Unknown]:
    """A container has no values of its own, unless JSON has an object where a list should be."""
    for child in element:
        tag = local(child.tag)
        if (tag not in known and len(child)) or (child.attrib and tag not in _PROSE):
            yield Unknown("element", tag, element)


def unknown_in_root(root: Element) -> Iterator[Unknown]:
    return unknown_parts(root, CONTAINERS - _RULES)


def unknown_in_rule(element: Element) -> Iterator[Unknown]:
    """On an entry a new attribute is for display. On a rule it changes what the rule means."""
    if not _ATTRIBUTES.issuperset(element.attrib):
        for key, value in element.items():
            if key not in _ATTRIBUTES and value not in ("", "false"):
                yield Unknown("attribute", key, element)
    yield from unknown_parts(element, _HELD_BY_RULE.get(local(element.tag), _GATES))
