"""Draws a list's page."""

from dataclasses import replace
from typing import Any

from flask import request

from builder.app import preferences
from builder.app.formats import is_a_pdf
from builder.app.odds_and_fills import odds_between
from builder.app.open_lists import OpenList
from builder.model.edits import WHOLE_LIST, Identity
from builder.model.findings import MISTYPED, Finding, MusterError
from builder.model.force import Force
from builder.model.unit import Unit
from builder.render.cards.svg import svg_of
from builder.web import wire
from builder.web.print_panel import PrintPanel
from builder.web.printouts import print_job
from builder.web.site import page, site

_FACES_SHOWN = 6


def workbench(
    template: str,
    current: OpenList,
    shown: wire.Reference | None,
    is_whole_page: bool = False,
    with_previews: bool = False,
    holding: frozenset[str] | None = None,
    refusal: Finding | None = None,
) -> str:
    opened, force = current.opened, current.opened.force
    unit = wire.unit_in(force, *shown) if shown else None
    # A list that can be edited has its settings to show, and they ask whatever it still needs.
    if unit is None and not (opened.editable and (shown or force.questions)):
        units = (each for each in force.walk_outline() if not (each.is_group or each.is_army_wide))
        unit = next(units, None)
    identity = unit.identity if unit else WHOLE_LIST
    job = print_job(current, even_if_illegal=True)
    form = opened.form(identity)
    # A dense force's card takes its size from every other card, so the page asks for it next.
    is_card_later = force.dense and opened.editable and not is_whole_page
    context = {
        "name": current.name,
        "record": current.record,
        "stamp": current.stamp,
        "force": force,
        "is_reworkable": opened.is_reworkable,
        "can_be_a_list": opened.can_be_a_list,
        "is_printout": is_a_pdf(opened.path),
        "unit": unit,
        "units_at": {each.address: each for each in force.walk_outline()},
        "gone": shown[1] if shown and not unit else "",
        "version": current.stored.version if opened.editable else "",
        "steps": {
            "undo": current.history.next_step("undo"),
            "redo": current.history.next_step("redo"),
        },
        "form": form,
        "holdings": form.holdings() if form else {},
        "previews": opened.previews(identity) if with_previews and not force.dense else None,
        "refusal": refusal,
        "holding": holding,
        "panel": PrintPanel(job.layout, force.dense, site().addresses),
        "cards": None if is_card_later else cards_of(current, identity),
        "printed": force.printed(identity),
    }
    # So do its odds, unless they are what was changed.
    is_about_odds = request.form.get("edit") in ("versus", "situation")
    is_odds_later = is_card_later and has_odds(force, unit) and not is_about_odds
    context |= {"is_odds_later": is_odds_later} | ({} if is_odds_later else odds_of(current, unit))
    return page(template, **context)


def cards_of(current: OpenList, unit: Identity) -> list[str]:
    printed = current.opened.force.printed(unit)
    faces = print_job(current, even_if_illegal=True).faces(printed) if printed else []
    return [svg_of(face) for face in faces[:_FACES_SHOWN]]


def has_odds(force: Force, unit: Unit | None) -> bool:
    return bool(force.game.attack and unit and not (unit.is_group or unit.is_army_wide))


def odds_of(current: OpenList, entry: Unit | None) -> dict[str, Any]:
    """What its template needs."""
    force = current.opened.force
    if not (entry and has_odds(force, entry) and (unit := force.printed(entry.identity))):
        return {"odds": None, "odds_problem": ""}
    if "versus" in request.values:
        current = replace(
            current, record=current.record.but(versus=request.values["versus"], versus_id="")
        )
    opened, situations = current.opened, preferences.situations(current)
    attacker = replace(opened, force=replace(opened.force, units=(replace(unit, units=()),)))
    versus, theirs = preferences.opponent(site().lists, current)
    found = {
        "rivals": site().shelf.checked.opponents(current),
        "versus": versus,
        "is_unclear": theirs and any(each.code in MISTYPED for each in theirs.force.findings),
        "situations": situations,
        "odds": None,
        "odds_problem": "",
    }
    try:
        return found | {"odds": odds_between(attacker, theirs, situations)}
    except MusterError as error:
        return found | {"odds_problem": error.findings[0].message}
