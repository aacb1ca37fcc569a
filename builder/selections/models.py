"""Finds the models in a unit's selections, and who carries what.

The data's own word for a selection is not enough. A model is often called an upgrade, a `model`
may only hold the real one or only count them, and gear may stand beside those who carry it.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from builder.model.stats import Profile, wounds_in
from builder.model.unit import Model
from builder.model.words import fold, series
from builder.selections.profile_kinds import is_stat_line
from builder.selections.selection import Selection

_SO_MANY = re.compile(r"([1-9]\d{0,2})x? (\D.*)")  # a model called `10 Spearmen`
_SO_MANY_WEAPONS = re.compile(r"([2-9])x? [^\W\d]")  # one option called `2 Launchers`
_MOST_LINES_COMPARED = 50
_MOST_SHARED_OUT = 2_000  # pieces of gear times kinds of model. More stay the unit's


@dataclass(eq=False)
class _Body:
    name: str
    count: int
    lines: Sequence[Profile]  # its own stat lines, or the nearest that could be
    is_mount: bool = False
    gear: list[Selection] = field(default_factory=list)
    each_has: list[Selection] = field(default_factory=list)  # counted for one model, not for all
    mounts: list["_Body"] = field(default_factory=list)

    def and_mounts(self) -> Iterator["_Body"]:
        yield self
        for mount in self.mounts:
            yield from mount.and_mounts()


class Lineup:
    def __init__(self, top: Selection, model_kinds: Collection[str]) -> None:
        self._top, self._kinds = top, model_kinds
        self._lines = {part: self._lines_of(part) for part in top.walk()}
        every = [line for lines in self._lines.values() for line in lines]
        self._line_names = {fold(line.name) for line in every}
        self._first_lines = every[:_MOST_LINES_COMPARED]
        self.spare: list[Selection] = []  # gear that the data gives to no one model
        self._times: dict[Selection, int] = {}  # for those that the data counts for one model
        bodies = list(self._bodies_in(top, ()))
        if not bodies or self._leads_its_models(bodies):
            bodies.insert(0, _Body(top.name, top.count or 1, self._lines[top]))
            self._hand_over(bodies[0], self.spare)
        else:
            self._share_out(bodies)
        self._bodies = bodies
        self.size = sum(body.count for body in bodies)
        self.models = tuple(self._merged(bodies))

    def bearers(self) -> dict[Profile, str]:
        """Who has each profile that shares its name with another."""
        found: dict[Profile, dict[str, None]] = {}
        for body in (each for rider in self._bodies for each in rider.and_mounts()):
            for profile in (p for part in (*body.gear, *body.each_has) for p in part.profiles):
                found.setdefault(profile, {})[body.name] = None
        everything = {profile for part in self._top.walk() for profile in part.profiles}
        names = Counter((profile.kind, profile.name) for profile in everything)
        ways = Counter((p.kind, p.name, *bearers) for p, bearers in found.items())
        return {
            p: series(bearers, most=3)
            for p, bearers in found.items()
            if names[p.kind, p.name] > ways[p.kind, p.name, *bearers]
        }

    def how_many(self) -> Counter[Profile]:
        """Of each profile. What stands on the unit itself is had by all its models."""
        return self._counted_in(self._top)

    def _counted_in(self, part: Selection) -> Counter[Profile]:
        """The data may give one weapon both to a model and to the gear inside it."""
        counts: Counter[Profile] = Counter()
        for each in part.selections:
            counts.update(self._counted_in(each))
        number = self.size if part is self._top else part.count * self._times.get(part, 1)
        if part.kind != "model" and (several := _SO_MANY_WEAPONS.match(part.name)):
            number *= int(several[1])
        for profile in part.profiles:
            counts.setdefault(profile, number)
        return counts

    def _lines_of(self, part: Selection) -> list[Profile]:
        return [profile for profile in part.profiles if profile.kind in self._kinds]

    def _bodies_in(self, holder: Selection, above: Sequence[Profile]) -> Iterator[_Body]:
        """From a selection that is, or may be, only a home for models."""
        lines = self._lines[holder] or above
        if counter := self._counter_in(holder):
            yield self._counted(holder, counter)
        elif holder.kind == "model" and not self._only_holds_models(holder):
            yield from self._model(holder, above)
        else:
            for part in (each for each in holder.selections if each.count):
                if self._is_a_model_by_another_name(part):
                    yield from self._model(part, lines)
                elif size := self._size_in(part):
                    yield _Body(self._top.name, size, self._line_for(self._top.name, lines))
                elif any(map(self._may_be_a_model, part.walk())):
                    found = list(self._bodies_in(part, lines))
                    if part.kind != "model" and all(part.name not in b.name for b in found):
                        self.spare.append(replace(part, selections=(), profiles=()))
                    yield from found
                else:
                    self.spare.append(part)

    def _size_in(self, option: Selection) -> int:
        """A unit of Spearmen may hold no model, but only an option called `10 Spearmen`."""
        many = _SO_MANY.fullmatch(option.name)
        is_bare = not (option.is_body or option.selections or option.profiles)
        if many and is_bare and fold(many[2]) == fold(self._top.name):
            return option.count * int(many[1])
        return 0

    def _may_be_a_model(self, part: Selection) -> bool:
        return part.is_body or bool(self._lines[part])

    def _counter_in(self, holder: Selection) -> Selection | None:
        """An upgrade with a stat line may hold a bare `model`, which only says how many."""
        bodies = [part for part in holder.selections if part.is_body]
        if holder.is_body or not self._lines[holder] or len(bodies) != 1:
            return None
        return None if bodies[0].selections or self._lines[bodies[0]] else bodies[0]

    def _counted(self, holder: Selection, counter: Selection) -> _Body:
        is_said = fold(counter.name).removesuffix("s") in fold(holder.name)
        name = holder.title if is_said else f"{holder.title} ({counter.name})"
        body = _Body(name, counter.count, self._lines[holder])
        self._equip(body, (part for part in holder.selections if part is not counter))
        for each in body.and_mounts():
            each.each_has, each.gear = each.gear, []
            each.count = counter.count
            self._times |= dict.fromkeys(each.each_has, counter.count)
        return body

    def _only_holds_models(self, model: Selection) -> bool:
        inside = (part for part in model.selections if part.kind == "model")
        return not self._lines[model] and any(inside)

    def _is_a_model_by_another_name(self, part: Selection) -> bool:
        if any(each.kind == "model" for each in part.walk()):
            return False
        has_a_line_elsewhere = fold(part.name) in self._line_names and part.name != self._top.name
        is_bare = not any(map(is_stat_line, part.profiles))
        return bool(self._lines[part]) or part.is_body or (has_a_line_elsewhere and is_bare)

    def _model(self, part: Selection, above: Sequence[Profile]) -> Iterator[_Body]:
        (name, count), lines = _name_and_count(part), self._lines[part]
        if lines and not part.is_body and fold(lines[0].name)[:4] not in fold(name):
            name = f"{lines[0].name} ({name})"  # such as `On foot`
        body = _Body(name, count, lines or self._line_for(name, above))
        followers = [e for e in part.selections if part is self._top and e.kind == "model"]
        self._equip(body, (e for e in part.selections if e not in followers), bool(lines or above))
        yield body
        for follower in followers:
            yield from self._model(follower, lines)

    def _line_for(self, name: str, above: Sequence[Profile]) -> Sequence[Profile]:
        """The one that its name says most of, or else those of what holds it."""
        lines = self._first_lines
        named = [line for line in lines if fold(line.name).removesuffix("s") in fold(name)]
        if best := max(named, key=lambda line: len(line.name), default=None):
            return [best]
        # Where the unit has several, the plainest name is that of its rank and file.
        return sorted(above or lines, key=lambda line: len(line.name))[:1]

    def _equip(self, body: _Body, parts: Iterable[Selection], has_a_line: bool = True) -> None:
        for part in (each for each in parts if each.count):
            lines = self._lines[part]
            is_its_own_line = lines and (not has_a_line or fold(body.name) in fold(lines[0].name))
            if part.is_body or (lines and not is_its_own_line):
                mount = _Body(*_name_and_count(part), lines, is_mount=True)
                body.mounts.append(mount)
                self._equip(mount, part.selections)
                continue
            body.lines = lines or body.lines
            if not _only_bundles(part):
                body.gear.append(part)
            self._equip(body, part.selections, has_a_line)

    def _leads_its_models(self, bodies: Sequence[_Body]) -> bool:
        """A hero may be the unit itself, with his followers as its models."""
        own = self._lines[self._top]
        used = {line.name for body in bodies for line in body.lines}
        is_named_for_it = any(fold(line.name) == fold(self._top.name) for line in own)
        return is_named_for_it and used.isdisjoint(line.name for line in own)

    def _hand_over(self, body: _Body, gear: Sequence[Selection]) -> None:
        self.spare = []
        self._equip(body, (part for part in gear if part in self._lines))
        self.spare = [part for part in gear if part not in self._lines]

    def _share_out(self, bodies: Sequence[_Body]) -> None:
        """Gear beside the models is theirs if there is one of it for each."""
        size = sum(body.count for body in bodies)
        if size == 1:
            self._hand_over(bodies[0], self.spare)
            return
        theirs = (part for whole in self.spare if whole.count == size for part in whole.walk())
        parts = [replace(p, count=max(p.count // size, 1)) for p in theirs if not _only_bundles(p)]
        if len(parts) * len(bodies) <= _MOST_SHARED_OUT:
            self.spare = [whole for whole in self.spare if whole.count != size]
            for body in bodies:
                body.each_has += parts

    def _merged(self, bodies: Iterable[_Body]) -> Iterator[Model]:
        """Those that are alike, with like mounts, are one kind."""
        counts: dict[tuple[object, ...], list[Model]] = {}
        for body in bodies:
            models = [self._finished(each) for each in body.and_mounts()]
            key = tuple((m.name, frozenset(m.gear), m.wounds) for m in models)
            if before := counts.get(key):
                pairs = zip(before, models, strict=True)
                models = [replace(old, count=old.count + new.count) for old, new in pairs]
            counts[key] = models
        return (model for models in counts.values() for model in models)

    def _finished(self, body: _Body) -> Model:
        carried: Counter[str] = Counter()
        for part in body.each_has:
            carried[part.title] += part.count
        for part in body.gear:
            if part.count % body.count:  # the data does not say which of them have it
                self.spare.append(replace(part, selections=()))
            else:
                carried[part.title] += part.count // body.count
        # Of several lines, as for a model that weakens with damage, it starts on the sturdiest.
        stats = max(
            (line.stats for line in body.lines), key=lambda s: wounds_in(s) or 0, default=()
        )
        gear = tuple(carried.items())
        return Model(body.name, body.count, gear, wounds_in(stats), body.is_mount, stats=stats)

    @property
    def spare_gear(self) -> list[Selection]:
        return [part for whole in self.spare for part in whole.walk() if not _only_bundles(part)]


def _name_and_count(part: Selection) -> tuple[str, int]:
    if part.kind == "model" and (many := _SO_MANY.fullmatch(part.title)):
        return many[2], (part.count or 1) * int(many[1])
    return part.title, part.count or 1


def _only_bundles(part: Selection) -> bool:
    """`Pistol and Sword` says no more than the Pistol and the Sword inside it."""
    inside = (fold(each.name).removesuffix("s") for each in part.selections)
    is_named_for_them = any(name in fold(part.name) for name in inside)
    return is_named_for_them and not (part.profiles or part.rules or part.custom_name)
