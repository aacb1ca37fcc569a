"""The units and forces that could be added to one force, each priced as it would come."""

from collections.abc import Iterator

from builder.model.edits import Action, Edit, Identity
from builder.model.form import Option, Picker, Recruit
from builder.model.values import Number, spell
from builder.model.words import digest, fold
from builder.rules.bsdata.building.blurbs import in_words
from builder.rules.bsdata.building.cheapest import still_to_pay
from builder.rules.bsdata.building.previews import why_not
from builder.rules.bsdata.data.entries import Child, key_of
from builder.rules.bsdata.data.systems import System
from builder.rules.bsdata.data.vocabulary import LIMIT
from builder.rules.bsdata.engine.army import Pick
from builder.rules.bsdata.engine.army_wide import is_army_wide
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.evaluation import categorised, effects_on
from builder.rules.bsdata.engine.hiding import barrier, is_hidden_itself, is_misplaced
from builder.rules.bsdata.engine.limits import counts_of, tallies
from builder.rules.bsdata.engine.looks import shown_name
from builder.rules.bsdata.engine.menus import in_menu_order
from builder.rules.bsdata.engine.scopes import role_of
from builder.rules.bsdata.engine.taking import remove, take
from builder.rules.bsdata.engine.totals import total_of
from builder.rules.bsdata.lists.outline import Line, Outline
from builder.rules.bsdata.lists.resolve import Resolved
from builder.rules.bsdata.telling.reasons import ONLY_FOR, needs_to_show
from builder.selections.selection import added

_FORCES, _ALLIES, _NO_ROLE = "Forces", "Allies and other forces", "Other"


def picker_for(resolved: Resolved, near: Line) -> Picker:
    muster = resolved.again()
    outline = Outline(muster, resolved.list_file.identities)
    line = outline.at(near.address if near.is_force else near.address[:-1])
    force, home = line.pick, line.identity
    offers = [categorised(force.offer_at(route)) for route in force.entry.routes] if force else []
    offers = [each for each in offers if not (is_army_wide(each) or is_misplaced(each))]
    roles = {_role(each): _share(each) for each in offers}
    units = [recruit for each in in_menu_order(offers) if (recruit := _unit(each, home))]
    # A force that holds others offers them, and one of those offers more of its kind.
    holders = [each for each in (force.lineage() if force else ()) if each.entry.forces]
    nested = [r for h in holders[:1] for r in _forces_in(h, home, resolved.system)]
    beside = (muster.army.offer(child) for child in resolved.book.forces)
    allies = [_force(each, home, _ALLIES) for each in beside if not is_hidden_itself(each)]
    first = [] if force and force.parent else nested
    recruits = (*first, *units, *(() if first else nested), *allies)
    order = dict.fromkeys(each.role for each in recruits)
    return Picker(home, recruits, tuple((role, roles.get(role, "")) for role in order))


def _unit(offer: Pick, home: Identity) -> Recruit | None:
    hidden, book, key = barrier(offer), offer.entry.book, key_of(offer.route)
    if hidden and not effects_on(hidden, "hidden"):
        return None
    counts = (each for holder in (offer, *_namesakes(offer)) for each in counts_of(holder))
    most = [each for each in counts if each.constraint.kind == "max"]
    tightest = min(most, key=lambda each: each.room, default=None)
    taken = tightest.used if tightest else len(offer.force.index.get(offer.entry.target_id, ()))
    is_barred = hidden or (tightest and tightest.allowed <= 0)
    problem, price = why_not(hidden or offer) if is_barred else "", ""
    keywords, costs = dict.fromkeys(offer.categories or ()), dict[str, Number]()
    if not is_barred:
        offer.army.start_afresh()
        unit = take(offer)
        Defaults().fill(offer.army, within=unit)
        parts, hides_itself = [unit, *unit.inside()], is_hidden_itself(unit)
        price, costs = _price(unit), dict(total_of(parts))
        keywords |= dict.fromkeys(id_ for part in parts for id_ in part.categories or ())
        remove(unit)
        if hides_itself:
            return None
    names = (each.name for each in map(book.category, keywords) if each and not each.hidden)
    return Recruit(
        Option(f"add-{key}", shown_name(offer), Edit(Action.ADD, home, key), note=price),
        _role(offer),
        int(taken),
        int(tightest.allowed) if tightest else None,
        tuple(names),
        problem,
        {kind.name: costs[id_] for id_, kind in book.cost_types.items() if id_ in costs},
    )


def _namesakes(offer: Pick) -> Iterator[Pick]:
    """A unit's limit is often on a keyword of its own name, so that its variants share it."""
    for keyword in map(offer.entry.book.category, offer.categories or ()):
        if keyword and keyword.constraints and fold(keyword.name) == fold(offer.entry.name):
            yield offer.force.offer(Child(keyword))


def _price(unit: Pick) -> str:
    costs = total_of([unit, *unit.inside()])
    as_it_comes, least = in_words(costs, unit), in_words(added([costs, still_to_pay(unit)]), unit)
    return as_it_comes if least == as_it_comes else f"from {least}"


def _role(offer: Pick) -> str:
    return offer.entry.book.name_of(offer.primary) or _NO_ROLE


def _share(offer: Pick) -> str:
    """How much of its role is taken, with the least and the most that there may be."""
    role, types = role_of(offer), offer.entry.book.cost_types
    said: dict[str, dict[tuple[str, Number], None]] = {}
    for each in tallies(role) if role else ():
        kind = types.get(each.constraint.query.field.removeprefix(LIMIT))
        if each.counts_selections or (kind and not kind.hidden):
            unit = f" {kind.name}" if kind else " taken"
            bound = "at least" if each.constraint.kind == "min" else "at most"
            bounds = said.setdefault(f"{spell(each.used)}{unit}", {})
            bounds[bound, each.allowed] = None
    return "; ".join(f"{used}, {_between(list(bounds))}" for used, bounds in said.items())


def _between(bounds: list[tuple[str, Number]]) -> str:
    if len(bounds) == 2 and bounds[0][1] == bounds[1][1]:
        return f"needs exactly {spell(bounds[0][1])}"
    return ", ".join(f"{bound} {spell(number)}" for bound, number in bounds)


def _forces_in(holder: Pick, home: Identity, system: System) -> Iterator[Recruit]:
    """One that is hidden only for want of another faction is offered with that faction."""
    factions = {each.name for each in system.factions}
    for offer in map(holder.offer, holder.entry.forces):
        if not is_hidden_itself(offer):
            yield _force(offer, home, _FORCES)
            continue
        needs = needs_to_show(offer)
        wanted = [name for need in needs for name in need.things]
        if len(wanted) == 1 and needs[0].kind == ONLY_FOR and wanted[0] in factions:
            yield _force(offer, home, role=wanted[0], faction=wanted[0])


def _force(offer: Pick, home: Identity, role: str, faction: str = "") -> Recruit:
    entry = offer.entry
    edit = Edit(Action.ADD_FORCE, home, entry.id, faction)
    most = [t for t in tallies(offer, "max") if t.constraint.query.field == "forces"]
    tightest = min(most, key=lambda each: each.room, default=None)
    taken = sum(each.entry.id == entry.id for each in offer.army.all_forces())
    price = in_words(entry.costs, offer)
    option = Option(f"add-{digest(role, entry.id)}", shown_name(offer), edit, note=price)
    return Recruit(option, role, taken, int(tightest.allowed) if tightest else None)
