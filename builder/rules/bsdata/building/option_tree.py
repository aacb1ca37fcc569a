"""A unit's options, or those of a whole army, as the rows and branches of a Form."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from builder.model.edits import Action, Edit, Identity
from builder.model.form import Counter, Group, Item, Option, Row
from builder.model.values import spell
from builder.model.words import counted, fold, listed
from builder.rules.bsdata.building.amounts import one_of, range_of
from builder.rules.bsdata.building.blurbs import effect_of, price_of
from builder.rules.bsdata.data.entries import GROUP
from builder.rules.bsdata.data.vocabulary import LIMIT
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.evaluation import categorised, effects_on
from builder.rules.bsdata.engine.hiding import is_hidden_itself
from builder.rules.bsdata.engine.limits import counts_of, is_demanding, own_bounds, tallies
from builder.rules.bsdata.engine.looks import shown_name, title_of
from builder.rules.bsdata.engine.menus import in_menu_order
from builder.rules.bsdata.lists.outline import key_to

BARRED = "barred"
_LONGEST_OPEN = 8  # rows of a branch from which nothing is taken, and nothing need be
_LONGEST_ANSWERED = 4  # rows of one whose choice is made, before it folds to show just that


class Leaf(NamedTuple):
    """An option that the player can take, or take more of."""

    id: str
    key: str


class OptionTree:
    def __init__(self, start: Pick, identity: Identity) -> None:
        """`start` is the unit or the force whose form this is."""
        self.start, self.identity = start, identity
        self.leaves: list[Leaf] = []
        self.barred: list[Pick] = []

    def inside(self, holder: Pick) -> tuple[Item, ...]:
        around = {each.entry.target for each in holder.lineage()}
        offers = (holder.offer(c) for c in holder.entry.options if c.entry.target not in around)
        return self.of(offers)

    def of(self, offers: Iterable[Pick]) -> tuple[Item, ...]:
        """Gear that there is no choice about comes first, on one line."""
        items: list[Item] = []
        musts: list[Pick] = []
        is_in_group = False
        for offer in in_menu_order(filter(self._is_shown, offers)):
            is_in_group = offer.parent is not offer.owner
            for pick in _stacks_of(offer) or [offer]:
                item = self._branch(pick) if pick.is_group else self._row(pick)
                if isinstance(item, Row) and not (item.control or item.items or item.price):
                    musts.append(pick)
                elif item:
                    items.append(item)
        # A squad's size comes before its sergeant's many options.
        items.sort(key=lambda each: isinstance(each, Row) and not each.control and is_in_group)
        if not musts:
            return tuple(items)
        key = key_to(musts[0], self.start)
        return (Row(f"has-{key}", "", effect=f"Has {listed(list(map(_counted, musts)))}"), *items)

    def folded_away(self) -> Iterator[Item]:
        if self.barred:
            note = counted(len(self.barred), "option")
            yield Group("barred", (), "Not allowed here", note, BARRED)

    def _is_shown(self, offer: Pick) -> bool:
        """What is taken is always shown, so that it can be given up."""
        if offer.members or _stacks_of(offer):
            return True
        if not is_hidden_itself(categorised(offer)):
            if offer.is_group or range_of(offer).most != 0:
                return True
        elif not effects_on(offer, "hidden"):  # nothing could ever show it
            return False
        self.barred.append(offer)
        return False

    def _branch(self, group: Pick) -> Item | None:
        if not (items := self.inside(group)):
            return None
        is_wanting = any(t.is_broken for t in counts_of(group) if t.constraint.kind == "min")
        id_, note = f"group-{key_to(group, self.start)}", _bounds(group)
        is_long = _rows_in(items) > _LONGEST_OPEN
        if not group.members:
            is_open = is_wanting or not is_long
        elif _rows_in(items) > _LONGEST_ANSWERED and _is_answered(group):
            is_open, note = False, title_of(group.members[0])
        else:
            is_open = True
        return Group("branch", items, shown_name(group), note, id_, is_open, is_wanting)

    def _row(self, pick: Pick) -> Item:
        key, (least, most) = key_to(pick, self.start), range_of(pick)
        # A setting that every army needs is not asked about: its own options are.
        is_needed = pick.is_top and _is_needed(pick)
        items = self.inside(pick) if pick.amount or is_needed else ()
        id_, label = f"option-{key}", title_of(pick)
        if items and (is_needed or (pick.is_top and least)):
            return _headed(label, id_, items)
        control: Option | Counter | None = None
        group = None if least else one_of(pick)
        if pick.amount and pick.amount == least == most and not _stacks_of(pick)[1:]:
            label = _counted(pick)
        elif (most == 1 or pick.is_repeated) and pick.amount <= 1:
            slot = key_to(group, self.start) if group else key
            edit = Edit(Action.TOGGLE, self.identity, slot, key)
            control = Option(f"pick-{key}", label, edit, int(pick.amount))
        else:
            edit = Edit(Action.SET_COUNT, self.identity, key)
            fewest = 0 if _stacks_of(pick)[1:] else least
            control = Counter(
                f"count-{key}", label, edit, spell(pick.amount), least=fewest, most=most
            )
        if control and not (isinstance(control, Option) and pick.amount):
            self.leaves.append(Leaf(id_, key))
        if pick.amount > 1 and _has_controls(items):
            edit = Edit(Action.SPLIT, self.identity, key)
            items += (Group("buttons", (Option(f"split-{key}", "Equip one differently", edit),)),)
        effect = effect_of(pick, with_gear=not items)
        return Row(id_, label, control, group is not None, price_of(pick), effect, items)


def _headed(label: str, id_: str, items: tuple[Item, ...]) -> Group:
    """A setting often holds one group of the same name."""
    first, *rest = items
    if (
        isinstance(first, Group)
        and first.shape == "branch"
        and (not rest or fold(first.label).removesuffix("s") == fold(label).removesuffix("s"))
    ):
        return replace(first, label=label, items=(*first.items, *rest))
    return Group("branch", items, label, id=id_)


def _is_answered(group: Pick) -> bool:
    """Whether it has its one choice, and that choice asks nothing further."""
    chosen, *others = group.members
    is_plain = all(own_bounds(each).is_fixed for each in chosen.inside())
    asks = any(is_demanding(c.entry) for c in chosen.entry.options if c.entry.kind == GROUP)
    return own_bounds(group).most == 1 and not others and is_plain and not asks


def _is_needed(top: Pick) -> bool:
    return any(each.constraint.kind == "min" for each in counts_of(top))


def _stacks_of(offer: Pick) -> list[Pick]:
    return [each for each in (offer.parent.members if offer.parent else ()) if each.is_of(offer)]


def _counted(pick: Pick) -> str:
    return f"{spell(pick.amount)}× {title_of(pick)}" if pick.amount > 1 else title_of(pick)


def _rows_in(items: Iterable[Item]) -> int:
    return sum(_rows_in(i.items) if isinstance(i, Group) and i.is_open else 1 for i in items)


def _has_controls(items: Iterable[Item]) -> bool:
    inner = (each for each in items if isinstance(each, Group | Row))
    return any((isinstance(i, Row) and i.control) or _has_controls(i.items) for i in inner)


def _bounds(group: Pick) -> str:
    least, most = own_bounds(group)
    taken = spell(sum(each.amount for each in group.members))
    if most == 1:
        said = ["choose one" if least else "one at most"]
    elif most is None:
        said = [f"{taken} of at least {least}"] if least else []
    elif least == most:
        said = [f"{taken} of {most}"]
    else:
        said = [f"{taken} of {least}–{most}" if least else f"{taken} of up to {most}"]
    types = group.entry.book.cost_types
    for each in tallies(group, "max") if group.entry.constraints else ():
        kind = types.get(each.constraint.query.field.removeprefix(LIMIT))
        if kind and not kind.hidden:
            said.append(f"{spell(each.used)} of {spell(each.allowed)} {kind.name}")
    return ", ".join(said)
