"""Makes a list from one that was pasted as text, and says where the two differ."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from builder.app.library import Library
from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS
from builder.exchange.plain_text import MODELS_LINE, stat_lines_of
from builder.model.findings import Address, Finding, Hint, MusterError, Place, in_order, unreadable
from builder.model.force import Force
from builder.model.game import Game
from builder.model.pasted import LOST, Pasted, Transcript
from builder.model.unit import Unit
from builder.model.values import spell
from builder.model.words import fold, one_line, series, shorten

ADD_THE_GAME = Hint(
    "Add the game with `muster data add`, or give its data to --catalogs.",
    "Add the game on the home page, under Add a game.",
)


class WhichGame(MusterError):
    """The text does not say, and several games at hand have its faction."""

    games: list[Game]


def list_from_pasted(
    pasted: Pasted, library: Library, game_name: str = "", faction: str = ""
) -> tuple[str, list[Finding]]:
    """The text of a list, and warnings at the lines of what was pasted."""
    game = library.named(game_name) if game_name else None
    text, findings, _ = transcript_of(pasted, library, game, faction)
    # What was left out is noted at the end of the list too, so that it outlasts the warnings.
    lost = (each for each in findings if each.code in LOST)
    comments = "".join(
        f"# Line {f.place.line}: {shorten(f.message, 300)}\n" for f in islice(lost, 200)
    )
    return text + comments, findings


def transcript_of(
    pasted: Pasted, library: Library, game: Game | None, faction: str = ""
) -> Transcript:
    game = game or _game_of(pasted, library)
    transcript = library.rules_of(game).from_text(game, pasted, faction)
    list_file = ListFile.from_text(transcript.text, pasted.file)
    force = library.rules_of(game).open(game, list_file, NO_TERMS).force
    unread = (pasted.not_understood(*line) for line in pasted.unread)
    findings = in_order([*transcript.findings, *unread, *_differences(transcript, pasted, force)])
    return transcript._replace(findings=list(findings))


def at_its_lines(force: Force, transcript: Transcript) -> Force:
    """For a text that is checked as it stands. What was not understood has not been checked."""
    lines = {address: paragraph.line for address, paragraph in transcript.sources.items()}

    def place(address: Address | None) -> Place:
        return Place(force.file, lines.get(address or (), 1))

    def placed(unit: Unit) -> Unit:
        return replace(unit, place=place(unit.address), units=tuple(map(placed, unit.units)))

    moved = (
        replace(each, place=place(each.address)) if each.place.file == force.file else each
        for each in force.findings
    )
    is_whole = not any(each.code in LOST for each in transcript.findings)
    return replace(
        force,
        units=tuple(map(placed, force.units)),
        findings=in_order([*moved, *transcript.findings]),
        checked=force.checked if is_whole else "partly",
    )


def _game_of(pasted: Pasted, library: Library) -> Game:
    if pasted.game:
        games = [game for game in library.games()[0] if fold(game.name) == fold(pasted.game)]
        message = f"This list is for {shorten(pasted.game)}, which is not at hand."
    else:
        games = library.community.games_for(pasted) if library.community else []
        message = "This is a list as text, and no game at hand has a faction that it names."
    if len(games) == 1 or (games and pasted.game):
        return games[0]
    if not games:
        hint = Hint(f"{ADD_THE_GAME} If you have, name it with --game.", ADD_THE_GAME.on_screen)
        raise unreadable(pasted.file, message, hint)
    message = f"This list could be for {series((game.name for game in games), 'or')}."
    error = WhichGame(
        Finding("unreadable", Place(pasted.file), message, Hint("Say which with --game."))
    )
    error.games = games
    raise error


def _gist(stat_line: str) -> frozenset[str]:
    """A unit's rules come in the order in which its options were taken."""
    return frozenset(one_line(stat_line).removeprefix("Rules: ").split(", "))


def _ways_to_say(unit: Unit) -> set[frozenset[str]]:
    """A profile may be given with its bearer's name, or without."""
    bare = replace(unit, profiles=tuple(replace(each, bearer="") for each in unit.profiles))
    lines = (MODELS_LINE + unit.who_carries_what, *stat_lines_of(unit), *stat_lines_of(bare))
    return set(map(_gist, lines))


def _differences(transcript: Transcript, pasted: Pasted, force: Force) -> Iterator[Finding]:
    units = {unit.address: unit for unit in force.walk_outline()}
    printed = force.all_printed()
    for currency in force.currencies[:1]:
        for address, paragraph in transcript.sources.items():
            unit, then = units.get(address), paragraph.price
            if not (unit and unit.type):
                continue
            now, hint = unit.price_tag(currency), "The game's data is used."
            # Another builder's text, or an older Muster's, prices an entry with all inside it.
            if then is not None and spell(then) not in (
                n.rstrip("+") for n in (now, unit.cost(currency))
            ):
                message = (
                    f"{shorten(paragraph.name)} is {currency.amount(then)} here, "
                    f"and {now} in the game's data."
                )
                yield pasted.warning("other-price", paragraph.line, message, hint)
            today = _ways_to_say(printed.get(unit.identity, unit))
            for line in [each for each in paragraph.stat_lines if _gist(each) not in today][:1]:
                message = f"{shorten(paragraph.name)} does not come out as “{shorten(line, 100)}”."
                yield pasted.warning("other-stats", paragraph.line, message, "Look the unit over.")
        total = force.costs[currency.id]
        if pasted.total is not None and spell(total) != spell(pasted.total):
            message = f"Its total was {currency.amount(pasted.total)}, and is now {spell(total)}."
            yield pasted.warning("other-price", 1, message)
