"""The choices that a list makes once, for its whole army."""

from dataclasses import replace

from builder.documents.army_list import ArmyList, Entry, Setting
from builder.model.findings import Hint
from builder.model.suggestions import suggest
from builder.model.unit import ARMY_WIDE, Unit
from builder.model.words import fold, shorten
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import TypeDef
from builder.rules.native.engine.calculator import Calculator
from builder.rules.native.engine.choices import choose
from builder.rules.native.engine.draft import Draft, Resolution
from builder.rules.native.engine.figures import figures_of

ARMY, ARMY_CHOICES = "Army", "Army-wide choices"


def army_type(catalog: Catalog) -> TypeDef:
    """Lets whatever reads a unit's slots read the army's."""
    return TypeDef.model_construct(name=ARMY_CHOICES, group=True, slots=catalog.army)


def read_army_choices(resolution: Resolution, army: ArmyList) -> Unit | None:
    """Hands them to the resolution, and gives the unit that stands for them on paper."""
    catalog = resolution.catalog
    scratch = Resolution(catalog, resolution.switches, resolution.faction)
    given: dict[str, Setting] = {}
    for setting in army.army_choices:
        slot = catalog.slot_by_spelling.get(fold(setting.key.text))
        if slot and slot.id in catalog.army:
            given[slot.id] = setting
        else:
            message = f"There is no “{shorten(setting.key.text)}” to choose for the whole army."
            hint = suggest(setting.key.text, catalog.army) if catalog.army else "Remove it."
            resolution.report("unknown-key", None, setting.key.place, message, hint)
    if not catalog.army:
        return None
    draft = Draft(
        Entry(army.game.place, ()), army_type(catalog), "The army", 1, 1, None, given=given
    )
    choose(scratch, draft)
    figures = figures_of(Calculator(scratch), draft)
    for finding in scratch.findings:
        hint = finding.hint
        if finding.code == "missing-choice":
            hint = Hint(f"{hint} It goes under `army:`.", "Choose in List settings.")
        # A fix would name a key of an entry.
        resolution.findings.append(replace(finding, hint=hint, fix=None))
    resolution.army_picks = tuple(draft.picks)
    if not any(gear.names for gear in figures.gear):
        return None
    return Unit(
        name=ARMY,
        type=ARMY_WIDE,
        type_name=ARMY_CHOICES,
        place=army.game.place,
        link="army-choices",
        is_army_wide=True,
        models=0,
        profiles=figures.profiles,
        gear=figures.gear,
        costs=figures.priced.amounts,
        price=figures.priced.amounts,
        price_parts=figures.priced.parts,
        marks=draft.marks,
        written=figures.written,
    )
