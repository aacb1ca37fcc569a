"""Who attacks with what in a dense force, and what it is as a target, as its guide reads it."""

from collections.abc import Iterator

from builder.analysis.combatants import Fighter, Weapon, as_removed
from builder.datasheets import weapons
from builder.datasheets.abilities import stem_of
from builder.datasheets.army import Army
from builder.datasheets.datasheet import Datasheet
from builder.datasheets.stat_lines import StatLine
from builder.model.attack import Attack, Target, Victims
from builder.model.force import Force
from builder.model.stats import Stat
from builder.model.unit import Model
from builder.model.values import Value, read_loosely
from builder.model.words import slug


def fighters_in(force: Force, attack: Attack) -> list[Fighter]:
    return [
        Fighter(
            sheet.unit,
            sheet.name,
            [_weapon(attack, each) for each in sheet.weapons if each.kind.reach],
            tuple(_uncounted(attack, sheet)),
        )
        for sheet in Army(force).units
    ]


def targets_in(force: Force) -> list[Target]:
    attack = force.game.attack
    return [_target(attack, sheet) for sheet in Army(force).units if attack and sheet.lines]


def _values(stats: tuple[Stat, ...]) -> dict[str, Value]:
    return {slug(stat.name): read_loosely(stat.text) for stat in stats}


def _weapon(attack: Attack, weapon: weapons.Weapon) -> Weapon:
    profile, marks, left_out = weapon.profile, {str(weapon.kind.reach)}, []
    ratings: dict[str, list[tuple[str, Value]]] = {id_: [] for id_, _ in attack.keywords}
    for keyword in weapon.keywords:
        readings = ((id_, phrases.match(keyword)) for id_, phrases in attack.keywords)
        if known := next(((id_, found) for id_, found in readings if found), None):
            id_, found = known
            marks.add(id_)
            ratings[id_] += [(slug(found.keyword), read_loosely(found.x))] if found.x else []
        else:
            left_out.append(keyword)
    carriers = [(Model("", max(profile.count, 1)), 1)]
    stats = _values(profile.stats)
    return Weapon(
        profile.name, profile.title, stats, frozenset(marks), carriers, ratings, tuple(left_out)
    )


def _target(attack: Attack, sheet: Datasheet) -> Target:
    unit = sheet.unit
    victims = tuple(
        Victims(model.count, model.wounds, _with_saves(_line_of(model, sheet)))
        for model in as_removed(unit.lineup)
    )
    names = (unit.type_name, *unit.keywords, *(ability.name for ability in sheet.abilities))
    # `Faction: Marsh Folk` and `Wizard (2)` answer to the plain word.
    marks = frozenset(slug(stem_of(name.rpartition(": ")[2])) for name in names)
    left_out = tuple(_uncounted(attack, sheet))
    return Target(unit.name, victims[0].stats, frozenset(), marks, victims, left_out, sheet.name)


def _line_of(model: Model, sheet: Datasheet) -> StatLine:
    texts = [stat.text for stat in model.stats]
    alike = [line for line in sheet.lines if [stat.text for stat in line.stats] == texts]
    return next((line for line in alike if model.name in line.names), (alike or sheet.lines)[0])


def _with_saves(line: StatLine) -> dict[str, Value]:
    best_last = sorted(line.saves, key=lambda lifted: -lifted.score)
    return _values(line.stats) | {each.counts_as: each.score for each in best_last}


def _uncounted(attack: Attack, sheet: Datasheet) -> Iterator[str]:
    saves = [lifted for line in sheet.lines for lifted in line.saves]
    counted = {lifted.source for lifted in saves if lifted.counts_as}
    had = [lifted.save for lifted in saves if lifted.counts_as and not lifted.source]
    for name in dict.fromkeys(ability.name for ability in sheet.abilities):
        only_explains = any(save.named.match(name) for save in had)
        is_asked_for = slug(stem_of(name)) in attack.asked_of_targets
        if not (name in counted or only_explains or is_asked_for):
            yield name
    unknown = (each for each in saves if not (each.counts_as or each.source))
    yield from dict.fromkeys(f"{each.save.name} {each.score}+*" for each in unknown)
