"""Reads modifiers, conditions and constraints, and notes each word that it does not know."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar
from xml.etree.ElementTree import Element

from builder.model import input_bounds
from builder.model.values import Number
from builder.rules.bsdata.data import vocabulary as words
from builder.rules.bsdata.data.elements import flag, listed, local, name_of, number_in, prose
from builder.rules.bsdata.data.logic import (
    ANY,
    Association,
    Condition,
    ConditionGroup,
    Constraint,
    Modifier,
    Query,
    Reach,
    Repeat,
    Test,
)
from builder.rules.bsdata.data.vocabulary import Unknown, is_id

_Repeats = tuple[tuple[Repeat, ...], ...]
_GROUPS = words.LOGICAL_GROUPS | words.SUM_GROUPS | words.COMPARING_GROUPS
_NUMBERS = ("costType", "constraint")
_WAYS_DOWN = ("self", "entries", "forces", "recursive")


_Rule = TypeVar("_Rule")


@dataclass(frozen=True, slots=True)
class Read(Generic[_Rule]):
    """A rule with an unknown word anywhere in it is left out whole, and the word is kept."""

    rules: list[_Rule]
    unknown: list[Unknown]


class Written:
    """The rules on one element. Each kind is read once, however many links lead to it."""

    def __init__(self, element: Element, ids: Mapping[str, Element]) -> None:
        self._element, self._ids = element, ids

    @cached_property
    def modifiers(self) -> Read[Modifier]:
        reader = _Reader(self._ids)
        return Read(
            list(reader.modifiers(self._element, id(self._element), (), ())), reader.unknown
        )

    @cached_property
    def constraints(self) -> Read[Constraint]:
        reader = _Reader(self._ids)
        return Read(list(reader.constraints(self._element)), reader.unknown)

    @cached_property
    def as_association(self) -> Read[Association]:
        reader = _Reader(self._ids)
        association = reader.association(self._element)
        return Read([] if reader.unknown else [association], reader.unknown)

    @cached_property
    def modifier_elements(self) -> list[Element]:
        """To learn what they change, without reading any condition."""
        holders = [self._element]
        for holder in holders:
            holders += listed(holder, "modifierGroups")
        return [modifier for holder in holders for modifier in listed(holder, "modifiers")]


class _Reader:
    def __init__(self, ids: Mapping[str, Element]) -> None:
        self.ids = ids
        self.unknown: list[Unknown] = []

    def constraints(self, holder: Element) -> Iterator[Constraint]:
        for element in listed(holder, "constraints"):
            known = len(self.unknown)
            kind = self._kind(element, "constraint type", words.CONSTRAINTS)
            constraint = Constraint(
                id=element.get("id", ""),
                kind=kind,
                value=self._number(element, "value", 0),
                query=self._query(element),
                shared=flag(element, "shared"),
                negative=flag(element, "negative"),
                automatic=flag(element, "automatic"),
                message=prose(element, "message"),
            )
            if len(self.unknown) == known:
                kinds = ("min", "max") if kind == "exactly" else (kind,)
                yield from (replace(constraint, kind=each) for each in kinds)

    def association(self, element: Element) -> Association:
        self.unknown += words.unknown_in_rule(element)
        query = replace(self._query(element), field="selections")
        partners = Condition("atLeast", 1, query, ConditionGroup("and", self._tests(element)))
        least = self._number(element, "min", 0)
        return Association(element.get("id", ""), name_of(element), least, partners)

    def modifiers(
        self, holder: Element, home: int, tests: tuple[Test, ...], repeats: _Repeats
    ) -> Iterator[Modifier]:
        for element in listed(holder, "modifiers"):
            known = len(self.unknown)
            modifier = self._modifier(element, home, *self._gated(element, tests, repeats))
            if len(self.unknown) == known:
                yield modifier
        for group in listed(holder, "modifierGroups"):
            known = len(self.unknown)
            self._kind(group, "modifier group type", ("and", ""))
            gates = self._gated(group, tests, repeats)
            is_understood = len(self.unknown) == known
            inside = list(self.modifiers(group, home, *gates))
            yield from inside if is_understood else ()

    def _modifier(
        self, element: Element, home: int, tests: tuple[Test, ...], repeats: _Repeats
    ) -> Modifier:
        kind = self._kind(element, "modifier type", words.STAGE_OF)
        field = element.get("field", "")
        if field and field not in words.MODIFIED_FIELDS and not is_id(field, self.ids):
            self.unknown.append(Unknown("modifier field", field, element))
        is_of_number = field in self.ids and local(self.ids[field].tag) in _NUMBERS
        if kind in words.ARITHMETIC or (is_of_number and kind == "set"):
            self._number(element, "value", 0)
        return Modifier(
            kind=kind,
            field=field,
            value=element.get("value", "")[: input_bounds.TEXT_LENGTH],
            tests=tests,
            repeats=repeats,
            reach=self._reach(element),
            join=element.get("join", " "),
            old_text=element.get("arg", ""),
            position=int(self._number(element, "position", 0)),
            skip_if_present=flag(element, "skipIfPresent"),
            home=home,
        )

    def _gated(
        self, element: Element, tests: tuple[Test, ...], repeats: _Repeats
    ) -> tuple[tuple[Test, ...], _Repeats]:
        if not len(element):
            return tests, repeats
        own = self._tests(element)
        counts = [self._repeat(each) for each in listed(element, "repeats")]
        # A local group that stands on a modifier also repeats it, for each selection that passes.
        groups = listed(element, "localConditionGroups")
        for group, test in zip(groups, own[len(own) - len(groups) :], strict=True):
            if isinstance(test, Condition) and test.kind in ("atLeast", "greaterThan", "always"):
                counts.append(Repeat(replace(test, value=1), self._number(group, "repeats", 1)))
        # A group's many modifiers share its tests, and do not each have a copy.
        together = (ConditionGroup("and", own),) if own[1:] else own
        return (*tests, *together), (*repeats, tuple(counts)) if counts else repeats

    def _tests(self, holder: Element) -> tuple[Test, ...]:
        return (
            *map(self._condition, listed(holder, "conditions")),
            *map(self._group, listed(holder, "conditionGroups")),
            *map(self._local_group, listed(holder, "localConditionGroups")),
        )

    def _condition(self, element: Element) -> Condition:
        kind = self._kind(element, "condition type", words.CONDITIONS)
        value, query = self._number(element, "value", 0), self._query(element)
        return Condition(kind, value, query, asks_source=flag(element, "queryFromSelf"))

    def _group(self, element: Element) -> ConditionGroup:
        kind = self._kind(element, "condition group type", _GROUPS)
        if listed(element, "repeats"):
            self.unknown.append(Unknown("condition group's element", "repeats", element))
        most = self._number(element, "max", -1)
        least = self._number(element, "min", 1)
        return ConditionGroup(kind, self._tests(element), least, most if most >= 0 else None)

    def _local_group(self, element: Element) -> Condition:
        counted = self._condition(element)
        query = replace(counted.query, child=counted.query.child or ANY)
        return replace(counted, query=query, each=ConditionGroup("and", self._tests(element)))

    def _repeat(self, element: Element) -> Repeat:
        self.unknown += words.unknown_in_rule(element)
        counted = Condition("atLeast", self._number(element, "value", 1), self._query(element))
        return Repeat(counted, self._number(element, "repeats", 1), flag(element, "roundUp"))

    def _query(self, element: Element) -> Query:
        field = element.get("field") or "selections"
        cost = field.removeprefix(words.LIMIT)
        if field not in words.COUNTED_FIELDS and not ("::" not in cost and is_id(cost, self.ids)):
            self.unknown.append(Unknown("counted field", field, element))
        if (child := element.get("childId", "")) in words.UNKNOWN_CHILDREN:
            self.unknown.append(Unknown("counted kind", child, element))
        return Query(
            field=field,
            scope=self._scope(element, "parent"),
            child=child,
            deep=flag(element, "includeChildSelections"),
            child_forces=flag(element, "includeChildForces"),
            percent=flag(element, "percentValue"),
        )

    def _scope(self, element: Element, default: str) -> str:
        scope = element.get("scope") or default
        if scope not in words.SCOPES and not is_id(scope, self.ids):
            self.unknown.append(Unknown("scope", scope, element))
        return scope

    def _reach(self, element: Element) -> Reach | None:
        scope, affects = self._scope(element, "self"), element.get("affects") or "self"
        if (scope, affects) == ("self", "self"):
            return None
        path, has_profiles, profiles = f".{affects}".partition(".profiles")
        steps = list(filter(None, path.split(".")))
        others = [step for step in steps if step not in _WAYS_DOWN]
        only = others[0] if others else ""
        is_known = not only or only in (ANY, *words.ENTRY_KINDS) or is_id(only, self.ids)
        if others[1:] or not is_known:
            self.unknown.append(Unknown("modifier target", affects, element))
        return Reach(
            scope=scope,
            itself="self" in steps or not ("entries" in steps or "forces" in steps),
            entries="entries" in steps,
            forces="forces" in steps,
            recursive="recursive" in steps,
            only=only,
            profiles=profiles.removeprefix(".") if has_profiles else None,
        )

    def _kind(self, element: Element, what: str, known: Container[str]) -> str:
        self.unknown += words.unknown_in_rule(element)
        kind = element.get("type", "")
        if kind not in known:
            self.unknown.append(Unknown(what, kind, element))
        return kind

    def _number(self, element: Element, key: str, default: Number) -> Number:
        text = element.get(key, "").strip()
        number = number_in(text) if text else default
        if number is None:
            self.unknown.append(Unknown("number", text, element))
        return default if number is None else number
