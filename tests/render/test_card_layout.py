"""Nothing is clipped, overlapped or dropped, whatever is on a card and whatever its size."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from builder.desktop.codes import qr
from builder.model.findings import Place
from builder.model.force import Force
from builder.model.game import Currency, Game
from builder.model.layout_options import CARD_SIZES, Layout
from builder.model.memo import Memo
from builder.model.stats import Profile, Stat
from builder.model.unit import Gear, Rule, Track, Unit
from builder.render.cards.card import card_of
from builder.render.cards.deck import Design, frame_for
from builder.render.cards.frame import Frame
from builder.render.cards.shapes import Code, Photo, Text
from builder.render.cards.text import Run
from builder.render.cards.tiles import Tiling, grids_for, ids_of
from builder.render.fonts import Fonts
from tests.support import TRIES

FONTS = Fonts()
GAME = Game("toy", "Toy", "1", currencies=(Currency("p", "points", "point", "pts"),))
SIZES = [*CARD_SIZES, "40x60mm"]


def force_of(*units):
    return Force("F", "f", GAME, units, {"p": 120}, {}, (), "ABCDEF", "ghijkl")


def any_unit(dice):
    def phrase(most):
        words = (
            "".join(dice.choices("abcWM019Ж", k=dice.choice([1, 2, 3, 4, 5, 7, 9] * 6 + [70])))
            for _ in range(dice.randint(1, most))
        )
        return " ".join(words)

    def several(make, most, least=0):
        return tuple(
            make() for _ in range(dice.choice([least, least + 1, dice.randint(least, most)]))
        )

    def stat():
        name, text = (
            phrase(2),
            dice.choice(["3", "12", "4+", "2D6+1", "4–10", "1000000", phrase(5)]),
        )
        return Stat(
            name,
            name,
            name,
            text,
            text,
            dice.choice(["", "″", "%"]),
            change=dice.choice(["", "better"]),
        )

    def prose():
        return phrase(dice.choice([5, 40, 40, 2000]))[:5000]

    columns = several(stat, 14, 1)
    return Unit(
        name=phrase(dice.choice([2, 12])),
        type="t",
        type_name=phrase(3),
        place=Place("f"),
        link="abcdef",
        groups=several(lambda: phrase(4), 3),
        count=dice.choice([1, 2, 30]),
        stats=tuple(stat() for _ in range(dice.randint(1, 14))),
        profiles=several(lambda: Profile(phrase(5), "k", "Weapon", columns), 12),
        gear=several(
            lambda: Gear(
                "s", phrase(2), several(lambda: phrase(4), 4, 1), several(lambda: phrase(2), 3)
            ),
            4,
        ),
        rules=several(lambda: Rule(phrase(4), prose()), 4),
        tracks=several(lambda: Track(phrase(2), dice.choice([None, 1, 8, 60])), 2),
        costs={"p": 120},
        price={"p": 120},
        notes=dice.choice(["", prose()]),
    )


def faults(face):
    """Each line of text is taken to reach from its descenders to the top of its capitals."""
    texts = [s for s in face.shapes if isinstance(s, Text) and s.text.strip()]
    boxes = [(t.x, t.y - t.size * 0.66, t.x + t.width, t.y + t.size * 0.15, t.text) for t in texts]
    boxes += [
        (s.x, s.y, s.x + s.width, s.y + s.width, "code") for s in face.shapes if isinstance(s, Code)
    ]
    yield from (f"too small: {t.text}" for t in texts if t.size < 6.5)
    for left, top, right, bottom, text in boxes:
        if min(left, top, face.width - right, face.height - bottom) < (0 if text == "code" else 3):
            yield f"outside: {text}"
    for a, b in combinations(boxes, 2):
        if min(a[2], b[2]) - max(a[0], b[0]) > 0.05 and min(a[3], b[3]) - max(a[1], b[1]) > 0.05:
            yield f"overlap: {a[4]} / {b[4]}"


def said(unit):
    yield from (unit.name, *unit.groups, unit.notes)
    for stat in unit.stats:
        yield from (stat.short, stat.text)
    for profile in unit.profiles:
        yield from (profile.name, *(stat.text for stat in profile.stats))
    for gear in unit.gear:
        yield from (gear.label, *gear.names, *gear.write_in)
    for rule in unit.rules:
        yield from (rule.name, rule.text)


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_nothing_is_lost(size, landscape):
    for seed in range(TRIES):
        dice = random.Random(f"{size} {landscape} {seed}")
        layout = Layout(
            size=size,
            landscape=landscape,
            base_url=dice.choice([None, "https://club.example/lists"]),
        )
        check_card(any_unit(dice), layout, dice.choice([None, Photo(b"", 0.75), Photo(b"", 2)]))


def check_card(unit, layout, photo):
    force = force_of(unit)
    design = Design(force, layout, FONTS, qr)
    card = card_of(force, unit, layout, unit.count)
    card = replace(card, photo=photo, code=qr(card.url) if card.url else None)
    faces = design.faces(card)
    assert [fault for face in faces for fault in faults(face)] == []
    printed = "".join(s.text for face in faces for s in face.shapes if isinstance(s, Text))
    assert not Counter("".join(said(unit)).replace(" ", "")) - Counter(printed)
    assert sum(isinstance(s, Code) for face in faces for s in face.shapes) == bool(layout.base_url)


@pytest.mark.parametrize("landscape", [False, True])
def test_what_a_deck_remembers_changes_no_card(landscape, monkeypatch):
    dice, layout = random.Random(1), Layout(size="tarot", landscape=landscape)
    units = [any_unit(dice)]
    for _ in range(TRIES):
        # Each differs from the last in one part, so most of its lines have been set before.
        part = dice.choice(["name", "groups", "count", "stats", "profiles", "gear", "tracks"])
        units.append(replace(units[-1], **{part: getattr(any_unit(dice), part)}))
    units = [replace(unit, rules=(), notes="") for unit in units]
    force = force_of(*units)

    def deck():
        design = Design(force, layout, FONTS, qr)
        return [design.faces(card_of(force, unit, layout, unit.count)) for unit in units]

    Design(force, layout.model_copy(update={"ink_saver": True}), FONTS, qr)
    remembered = deck()
    monkeypatch.setattr(Memo, "get", lambda memo, key: None)
    monkeypatch.setattr(Frame, "remembered", lambda frame, key, lay_out: lay_out())
    assert deck() == remembered


def test_a_line_set_to_the_left_can_then_be_set_to_the_right():
    pen = frame_for(force_of(), Layout(), FONTS).pen
    left, right = (pen.lines(Run("12"), align=align)[0].shapes[0] for align in (0, 1))
    assert (left.x, right.x + right.width) == pytest.approx((0, pen.width))


def test_a_label_shrunk_to_fit_its_tile_stops_at_the_floor():
    frame = frame_for(force_of(), Layout(), FONTS)
    stat = Stat("s", "Rate of Fire", "Rate of Fire", "3", "3")
    only_just = FONTS.width("Rate of Fire", "Semibold", 6.5) + 2.001
    pen = frame.pen.at(width=only_just)
    (row,) = Tiling.of({ids_of((stat,)): grids_for(pen, [(stat,)])}, 20, 20).rows(pen, (stat,))
    label = next(shape for shape in row.shapes if isinstance(shape, Text))
    assert label.text == "Rate of Fire"
    assert label.size >= 6.5


@pytest.mark.parametrize("groups_only", [False, True])
@pytest.mark.parametrize("size", ["40x60mm", "poker", "a6"])
def test_nothing_is_lost_from_a_groups_card(size, groups_only):
    morale = Track("Morale", 3, False, states=("Calm", "Shaken", "W" * 40))
    losses = Track("Losses", 9, marked=((5, "Morale check"), (9, "M" * 40)))
    for seed in range(TRIES // 3):
        dice = random.Random(f"{size} {seed}")
        members = [any_unit(dice) for _ in range(dice.randint(1, 4))]
        group = replace(any_unit(dice), tracks=(morale, losses), units=tuple(members))
        layout = Layout(size=size, landscape=seed % 2, groups_only=groups_only)
        check_card(replace(group, costs={"p": 9000}), layout, None)
