"""From a guide's YAML to its Guidance, with all its mistakes at once."""

from collections.abc import Iterator
from dataclasses import replace

from builder.documents.validation import validate
from builder.documents.yaml_tree import Node, Pair
from builder.model import input_bounds
from builder.model.attack import FAILED, Attack
from builder.model.findings import Finding, MusterError, in_order
from builder.model.formula import Formula
from builder.model.guide import NO_GUIDE, Guide, Save
from builder.model.phrases import Phrases, words_of
from builder.model.suggestions import suggest
from builder.model.values import read_loosely, read_value
from builder.model.words import fold, slug
from builder.rules.attack_rules import as_written
from builder.rules.counters import counters_of
from builder.rules.fields import Path, Strict, colours_lost_to_comments, paths_in
from builder.rules.guides.definitions import GuideAttackDef, GuideDef, SaveDef
from builder.rules.guides.guidance import Guidance

_WOUNDS = "wounds"  # the stat of a typical target, whatever its game calls it
_QUESTIONS = ("has", "target.has", "situation", "lowest", "highest", "total")
_ROLLED = ("shots", "damage", "roll", "beats", "at-least", "fumble", "reroll", "extra-hits")


def overlaid(base: Node, own: Node) -> Node:
    """Over the guide that it is `like`. Tables merge key by key, and all else is replaced."""
    if base.pairs is None or own.pairs is None:
        return own
    pairs = dict(base.pairs)
    for key, pair in own.pairs.items():
        value = overlaid(pairs[key].value, pair.value) if key in pairs else pair.value
        pairs[key] = Pair(pair.key, value)
    return replace(own, pairs=pairs)


def read_guide(root: Node) -> Guidance:
    """Raises MusterError with every mistake at once."""
    written, findings = validate(GuideDef, root)
    findings += colours_lost_to_comments(root.get("look"), ("colour", "accent"))
    findings += colours_lost_to_comments(root.get("factions"))
    findings += colours_lost_to_comments(root.get("phase-colours"))
    if written:
        findings += _colours_of_no_phase(written, root)
    if written and written.attack:
        findings += _mistakes_in(written.attack, root)
    phrases = sum(len(part.written) for _, part in paths_in(written) if isinstance(part, Phrases))
    if phrases > input_bounds.GUIDE_PHRASES:
        message = f"A guide has at most {input_bounds.GUIDE_PHRASES:,} phrases."
        findings.append(Finding("too-big", root.place, message, "Use * to cover several at once."))
    if written is None or findings:
        raise MusterError(*in_order(findings))
    guide = Guide(
        wounds=written.wounds,
        ranged=written.ranged,
        melee=written.melee,
        weapons=written.weapons,
        weapon_keywords=written.weapon_keywords,
        saves=tuple(map(_save, written.saves.values())),
        timing=written.timing,
        passive=written.passive,
        phases=tuple(written.phases.items()),
        phase_colours=tuple((fold(name), its) for name, its in written.phase_colours.items()),
        effect=written.effect,
        generic=written.generic,
        defence=Phrases((*NO_GUIDE.defence.written, *written.defence.written)),
        off_the_table=written.off_the_table,
        bookkeeping=written.bookkeeping,
        markers=tuple(dict.fromkeys(written.markers)),
        once_a_game=Phrases((*NO_GUIDE.once_a_game.written, *written.once_a_game.written)),
    )
    return Guidance(
        guide,
        written.look.model_dump(exclude_none=True),
        {words_of(name): colour for name, colour in written.factions.items()},
        counters_of(written.counters),
        _attack(written.attack) if written.attack else None,
        {key: root.find([key]) for key in ("wounds", "ranged", "melee", "weapons")},
    )


def _colours_of_no_phase(written: GuideDef, root: Node) -> Iterator[Finding]:
    for name in written.phase_colours:
        # One that builds on another has that one's colours, and may have other phases.
        if not written.like and fold(name) not in map(fold, written.phases):
            place, message = root.find(("phase-colours", name)), f"There is no phase “{name}”."
            yield Finding("bad-value", place, message, suggest(name, written.phases))


def _save(save: SaveDef) -> Save:
    cases = tuple((slug(id_), phrases) for id_, phrases in save.cases.items())
    return Save(
        save.id, save.name, save.beside, save.column, save.named, save.says, save.limits, cases
    )


def _attack(attack: GuideAttackDef) -> Attack:
    asks = (ask for _, formula in _formulas(attack) for ask in formula.asks)
    return replace(
        as_written(attack, _WOUNDS, lambda _, text: read_loosely(text)),
        keywords=tuple((slug(id_), phrases) for id_, phrases in attack.keywords.items()),
        asked_of_targets=frozenset(ask[1] for ask in asks if ask[0] == "target.has"),
    )


def _formulas(attack: Strict) -> Iterator[tuple[Path, Formula]]:
    return ((path, part) for path, part in paths_in(attack) if isinstance(part, Formula))


def _mistakes_in(attack: GuideAttackDef, root: Node) -> Iterator[Finding]:
    """Its formulas may read any column, since only the game's data knows which there are."""
    keywords = set(map(slug, attack.keywords))
    known = dict.fromkeys(("lowest", "highest", "total"), keywords)
    known |= {"has": keywords | {"ranged", "melee"}, "situation": set(attack.situations)}
    for path, formula in _formulas(attack):
        place = root.find(("attack", *path))
        for question, *ids in sorted(formula.asks):
            if question not in _QUESTIONS:
                message = f"A guide's formula cannot use {question}()."
                yield Finding("bad-value", place, message, suggest(question, _QUESTIONS))
            elif question in known and ids[0] not in known[question]:
                message = f"{question}() asks for “{ids[0]}”, which this guide does not have."
                yield Finding("bad-value", place, message, suggest(ids[0], sorted(known[question])))
    for path, part in paths_in(attack):
        key = path[-1] if path else ""
        if isinstance(part, str) and key in (*_ROLLED, "critical", "result-roll"):
            try:
                if (key, part) != ("reroll", FAILED):
                    read_value(part, "target" if key == "critical" else "dice")
            except ValueError as error:
                hint = "A formula starts with =."
                yield Finding("bad-value", root.find(("attack", *path)), f"{error}.", hint)
