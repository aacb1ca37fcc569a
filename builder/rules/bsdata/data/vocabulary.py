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
# Editors leave one kind of element's attributes on another, so these serve for all rules alike.
_ATTRIBUTES = _words(
    "affects arg automatic childId childName collapsible collective comment field flatten hidden "
    "id import includeChildForces includeChildSelections join max message min name negative "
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


def unknown_parts(element: Element) -> Iterator[Unknown]:
    for child in element:
        if local(child.tag) not in CONTAINERS and (len(child) or child.attrib):
            yield Unknown("element", local(child.tag), element)


def unknown_in_rule(element: Element) -> Iterator[Unknown]:
    """On an entry a new attribute is for display. On a rule it changes what the rule means."""
    if not _ATTRIBUTES.issuperset(element.attrib):
        for key, value in element.items():
            if key not in _ATTRIBUTES and value not in ("", "false"):
                yield Unknown("attribute", key, element)
    yield from unknown_parts(element)
