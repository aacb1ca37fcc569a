"""The cards and the sheet of a dense force."""

import io
import json
import random

import pypdf
import pytest
import zxingcpp

from builder.datasheets.army import Army
from builder.datasheets.lookups import by_phase, glossary
from builder.render.cards.shapes import Box, Text
from builder.render.palette import INK
from builder.selections.markup import read_markup
from tests.datasheets.rosters import (
    SIGMAR,
    TENTH,
    ability,
    blade,
    gun,
    host,
    opened,
    roster,
    spear,
    squad,
    timed,
)
from tests.exchange.test_roster_models import chosen, line, model
from tests.render.test_card_layout import faults
from tests.support import GAMES, example, job, pages_of, print_job, rasters, save, text_of

LONG = "It does something that takes more than a few words to tell."


def faces_of(printed):
    return [leaf.front for leaf in printed.deck().leaves]


def texts(face):
    return [shape for shape in face.shapes if isinstance(shape, Text)]


def said(face):
    return " ".join(shape.text.strip() for shape in texts(face))


def boxes(face):
    return sum(isinstance(s, Box) and s.width == s.height and not s.fill for s in face.shapes)


def test_each_model_has_its_wounds_and_the_unit_a_box_of_its_own():
    team = chosen("Team", model("Boss", 1, wounds=3), model("Lad", 4, wounds=2), type="unit")
    tank, team = faces_of(print_job(opened("Toy", model("Tank", 1, wounds=13), team)))
    assert (boxes(tank), boxes(team)) == (13 + 1, 3 + 4 * 2 + 1)
    assert "Wounds (13) 5 10 13" in said(tank)
    assert "Destroyed" in said(team)


@pytest.mark.parametrize(("option", "models"), [("5 Pikemen", 5), ("5 Pikes", 1)])
def test_an_option_can_say_how_many_models_a_unit_has(option, models):
    stats = line("Pikeman", "Model", M=6, T=3, W=2)
    unit = chosen("Pikemen", chosen(option), type="unit", profiles=[stats])
    (face,) = faces_of(print_job(opened("Toy", unit)))
    assert boxes(face) == models * 2 + 1


def test_an_armed_unit_whose_data_lacks_its_stats_can_be_destroyed():
    army = opened("Toy", model("Tank", 1), chosen("Witch", blade("Lash"), type="unit"))
    assert "Destroyed" in said(faces_of(print_job(army))[-1])


def test_an_ability_never_leaves_one_line_for_the_next_card():
    def verses(word, count):
        return ability(word.upper(), "\n".join(f"{word} {number}" for number in range(count)))

    for lines in range(16, 28):
        bard = squad("Bard", 1, abilities=[verses("Verse", lines), verses("Chorus", 9)])
        faces = faces_of(print_job(opened(TENTH, bard), {"size": "tarot"}))
        assert 1 not in [said(face).count("Verse") for face in faces], lines


def test_a_mount_can_add_to_its_riders_wounds():
    beast = chosen("Beast", type="mount", profiles=[line("Beast", "Model", M=9, T=5, W="(+3)")])
    (face,) = faces_of(
        print_job(opened("Warhammer The Old World", model("Lord", 1, beast, wounds=2)))
    )
    assert boxes(face) == 5 + 1


@pytest.mark.parametrize(
    ("granted", "size", "tile"),
    [
        (ability("Invulnerable Save", "4+"), 3, "4+"),
        (ability("Invulnerable Save (5+)", "It has one."), 3, "5+"),
        (ability("Invulnerable Save", "It has a 5+ invulnerable save against melee."), 1, "5+*"),
        (
            ability("Hourglass", "Once a battle, pick one. This model has a 2+ invulnerable save."),
            1,
            "2+*",
        ),
        (ability("Invulnerable Save", "It is 6+. It is 4+ against melee attacks."), 3, "6+*"),
        (ability("Big Shield", "The bearer has a 3+ invulnerable save."), 1, "3+"),
        (ability("Big Shield", "The bearer has a 3+ invulnerable save."), 3, "3+*"),
    ],
)
def test_an_invulnerable_save_sits_beside_the_save(granted, size, tile):
    army = opened(TENTH, squad("Knight", size, abilities=[granted]), squad("Serf", 1))
    knight, serf = faces_of(print_job(army))
    assert f"SV 4+ Inv {tile} W 1" in said(knight)
    assert "SV 4+ Inv – W 1" in said(serf)


@pytest.mark.parametrize(
    ("columns", "names"),
    [
        ([{}, {}], ["Invulnerable Save (4+) [Grak]", "Invulnerable Save (2+*) [Snot]"]),
        ([{"InSv": "4+"}, {"InSv": "2+*"}], ["Invulnerable Save (2+*)"]),
    ],
)
def test_each_model_keeps_its_own_save(columns, names):
    pair = [
        chosen(name, type="model", profiles=[line(name, "Unit", T=4, SV="6+", W=2, **column)])
        for name, column in zip(["Grak Ironjaw", "Snot"], columns, strict=True)
    ]
    unit = chosen("Pair", *pair, type="unit", profiles=[ability(name, LONG) for name in names])
    (sheet,) = Army(opened(TENTH, unit).force).units
    assert [[each.score for each in line.saves] for line in sheet.lines] == [[4], [2]]


def test_a_ward_sits_beside_the_save_and_its_rule_prints_once():
    ward = line("Ward Save", "Ability (Passive)", Keywords="-", Effect=LONG)
    imps = host("Imps", 5, keywords=["WARD (6+)", "Regimental Option"], abilities=[ward])
    printed = print_job(opened(SIGMAR, imps))
    cards = text_of(printed.cards_pdf())
    assert "Save 4+ Ward 6+" in cards
    assert (LONG in cards, "Regimental Option" in cards) == (False, False)
    assert printed.sheet.page().count(LONG) == 1


def test_a_leader_comes_before_its_unit_and_each_names_the_other():
    chief = squad("Chief", 1, more={"associations": [{"to": "b"}]})
    units = [chief, squad("Guards", 5), squad("Cart", 1), squad("Guards", 5, more={"id": "b"})]
    printed = print_job(opened("Toy", *units))
    faces = faces_of(printed)
    assert [face.name for face in faces] == ["Guards 1", "Cart", "Chief", "Guards 2"]
    assert ("Joins Guards 2" in said(faces[2]), "Joined by Chief" in said(faces[3])) == (True, True)
    printed.only = ["Guards 2"]
    assert faces_of(printed) == faces[3:]


def test_a_model_inside_a_unit_can_be_the_one_that_joins():
    boss = chosen("Retinue", model("Boss", 1, associations=[{"to": "m"}]), type="unit")
    guards = chosen("Guards", model("Guard", 5, id="m"), type="unit")
    sheets = Army(opened("Toy", guards, boss).force).units
    assert [sheet.ties for sheet in sheets] == [("Joins Guards",), ("Joined by Retinue",)]


def test_numbers_are_the_same_with_a_card_each_and_take_no_name_that_is_in_use():
    army = opened("Toy", *(squad("Imps", n) for n in (5, 5, 9)), squad("Imps 1", 1))
    assert [face.name for face in faces_of(print_job(army))] == ["Imps 2", "Imps 3", "Imps 1"]
    apart = faces_of(print_job(army, {"card_each": True}))
    assert [face.name for face in apart] == ["Imps 2.1", "Imps 2.2", "Imps 3", "Imps 1"]


def test_gear_is_left_off_only_where_the_card_says_all_of_it():
    wall = [ability("Shield Wall", LONG), ability("Charm", LONG)]
    gear = [chosen("Shield"), chosen("Charm", number=2), gun("Sling")]
    (sheet,) = Army(opened("Toy", squad("Imp", 1, *gear, abilities=wall)).force).units
    assert [each.names for each in sheet.gear] == [("Shield", "2× Charm")]


def test_a_line_with_other_columns_has_its_own_labels():
    hero, troll = model("Hero", 1), model("Troll", 1)
    hero["profiles"][0]["characteristics"].append({"name": "Fate", "$text": "2"})
    (face,) = faces_of(print_job(opened("Toy", chosen("Band", hero, troll, type="unit"))))
    assert "Hero M 6 T 3 W 1 Fate 2 Troll M 6 T 3 W 1" in said(face)


def test_an_option_that_is_two_weapons_counts_as_two():
    pair = gun("Launcher") | {"name": "2 Launchers"}
    (sheet,) = Army(opened(TENTH, squad("Cart", 1, pair)).force).units
    assert [weapon.title for weapon in sheet.weapons] == ["2× Launcher"]


def test_two_lines_of_one_name_are_told_apart_by_their_gear():
    kinds = (model("Ogre", 1, chosen(gear), wounds=n) for gear, n in (("Slab", 4), ("Club", 3)))
    army = Army(opened("Toy", chosen("Ogres", *kinds, type="unit")).force)
    assert [name for name, _ in army.lines_of(army.units[0])] == ["Ogre (Slab)", "Ogre (Club)"]


def test_opposite_rules_are_two_rules():
    rules = {f"Aura ({n})": f"Friends nearby have {sign}1 to hit." for n, sign in enumerate("+-")}
    assert len(glossary(Army(opened(TENTH, squad("Imp", 1, rules=rules)).force))) == 2


def test_a_weapon_is_not_taken_for_the_stat_line_that_has_the_wounds():
    lines = [line("Imp", "Body", M=3, T=3, Wounds=20), line("Imp claw", "Arm", R=1, A=4, S=3, D=2)]
    (imp,) = opened("Toy", chosen("Imp", type="model", profiles=lines)).force.units
    assert (imp.lineup[0].wounds, [profile.name for profile in imp.profiles]) == (20, ["Imp claw"])


def test_only_gets_a_card_from_a_force_with_too_many_to_print():
    printed = job("game: tiny-wars\nunits: [APC" + ", 1000x Tank" * 6 + "]", card_each=True)
    printed.only = ["APC"]
    assert [face.name for face in faces_of(printed)] == ["APC"]


def test_a_players_whole_style_sheet_need_not_know_the_counters():
    folder = save("h1 { color: red }", "whole/sheet.css").parent
    assert ".tick {" in print_job(example("tiny-wars"), templates=folder).sheet.page()


def any_squad(dice, number):
    def words(most):
        lengths = dice.choices([2, 4, 7] * 9 + [50], k=dice.randint(1, most))
        return " ".join("".join(dice.choices("abW19", k=length)) for length in lengths)

    arms = (
        dice.choice([gun, blade])(
            words(5), keywords=words(6), D=dice.choice([1, "2D6+12", words(9)])
        )
        for _ in range(dice.randint(0, 9))
    )
    abilities = [timed(words(6), words(9), words(150)) for _ in range(dice.randint(0, 4))]
    size, wounds = dice.choice([(1, 70), (1, 24), (30, 2), (5, 1)])
    return squad(f"Unit {number}", size, *arms, abilities=abilities, keywords=[words(9)], W=wounds)


@pytest.mark.parametrize("size", [None, "40x60mm", "poker", "a5"])
def test_nothing_on_a_datasheet_is_clipped_or_overlaps(size):
    dice = random.Random(size or "")
    army = opened(TENTH, *(any_squad(dice, number) for number in range(12)))
    faces = faces_of(print_job(army, {"size": size, "landscape": size == "poker"}))
    assert [fault for face in faces for fault in faults(face)] == []


def dense_deck():
    heavy = squad("Heavy", 1, *map(gun, "ABCDE"), abilities=[ability(n, LONG * 3) for n in "XYZ"])
    return opened(TENTH, squad("Light", 1), heavy, squad("Middling", 9, gun("G"), abilities=[]))


@pytest.mark.parametrize("game", [*GAMES, "dense"])
def test_one_deck_looks_like_one_deck(game):
    printed = print_job(dense_deck() if game == "dense" else example(game))
    firsts = [face for face in faces_of(printed) if "2 of" not in said(face)]
    holders = [unit.name for unit in printed.force.walk() if unit.units]
    tiles = [[s for s in face.shapes if isinstance(s, Box) and s.radius == 2.5] for face in firsts]
    assert len({round(face.band.height, 2) for face in firsts}) == 1
    assert len({(round(its[0].y, 2), round(its[0].height, 2)) for its in tiles if its}) == 1
    # The largest plain words on a card are its gear and its rules.
    plain = (
        [t.size for t in texts(face) if (t.weight, t.colour) == ("Regular", INK)]
        for face in firsts
        if face.name not in holders
    )
    sizes = [max(its) for its in plain if its]
    assert max(sizes) <= min(sizes) * 1.09


def test_each_card_says_whose_it_is_in_the_lists_own_colour(muster):
    printed = job(
        "name: Wasps\nplayer: Ada\ngame: tiny-wars\nprint: {color: Red}\nunits: [Tank, APC]"
    )
    assert {(f.band.colour, "Ada · Wasps" in said(f)) for f in faces_of(printed)} == {
        ("#9b1c1f", True)
    }
    assert "#9b1c1f" in printed.sheet.page()
    assert faces_of(print_job(printed.opened, {"colour": "0a0"}))[0].band.colour == "#00aa00"
    assert "six hex digits" in muster("cards", "list.yaml", "--colour", "mauve").output


def test_symbols_need_no_font_and_can_be_copied(monkeypatch):
    monkeypatch.setattr("builder.render.system_fonts.installed", list)
    symbols = "⌖⚔➤▶◆⬤⬟💀"
    printed = print_job(opened("Toy", squad("Imp", 1, gun(f"Gun {symbols}"))))
    for pdf in printed.printouts().values():
        assert symbols in text_of(pdf).replace(" ", "")
        pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
        fonts = {
            f.get_object()["/BaseFont"] for p in pages for f in p["/Resources"]["/Font"].values()
        }
        assert [f for f in fonts if not any(n in f for n in ("Source", "Sheet", "Borrowed"))] == []
    assert printed.warnings == []


@pytest.mark.parametrize(
    ("marked", "plain", "slanted"),
    [
        ("within *x* inches", "within x inches", ["x"]),
        ("Reach 6, Venom*, Blaze*", "Reach 6, Venom*, Blaze*", []),
        ("*Venom: it stings", "*Venom: it stings", []),
        ("2 * 3 * 4", "2 * 3 * 4", []),
        ("***Note:** it **is** so.*", "Note: it is so.", ["Note:", " it ", "is", " so."]),
        ("*One\n\nTwo*", "*One\n\nTwo*", []),
    ],
)
def test_italics(marked, plain, slanted):
    text, _, spans = read_markup(marked)
    assert (text, [text[start:end] for start, end in spans]) == (plain, slanted)


def test_italics_print_as_italics_where_the_typeface_has_them():
    text = "A *slanted* word, and *слово* too."
    (face,) = faces_of(print_job(opened("Toy", squad("Imp", 1, abilities=[ability("Say", text)]))))
    assert [shape.text.strip() for shape in texts(face) if shape.weight == "It"] == ["slanted"]


@pytest.mark.parametrize(
    ("text", "phases"),
    [
        ("In your Shooting phase it can make a Normal move.", ["Shooting phase"]),
        ("Until your next Command phase, each melee attack is worse.", ["Fight phase"]),
        ("Use it in the Movement phase or the Charge phase.", ["Movement phase", "Charge phase"]),
        (LONG, ["Always, or when they say"]),
    ],
)
def test_an_abilitys_phase_is_read_from_its_text(text, phases):
    army = opened(TENTH, squad("Imp", 1, abilities=[ability("Trick", text)]))
    assert list(by_phase(Army(army.force))) == phases


def test_the_glossary_has_each_rule_once_in_alphabetical_order():
    rules = [
        {"Zeal": LONG, f"Tough ({n})": "It shrugs off so many hits.", "*Bile": "It burns."}
        for n in (3, 6)
    ]
    army = opened(
        TENTH, *(squad(name, 1, rules=its) for name, its in zip("AB", rules, strict=True))
    )
    names = [rule.name for rule in glossary(Army(army.force))]
    assert names == ["*Bile", "Tough (3) / Tough (6)", "Zeal"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sheet_has_the_army_then_one_page_of_phases_then_the_glossary(paper):
    phases = ["Your Hero Phase", "Any Combat Phase", "Deployment Phase"]
    units = (
        host(f"Host {n}", 5, abilities=[timed(f"Trick{n}x", phases[n % 3], f"{n} {LONG * 9}")])
        for n in range(36)
    )
    flier = host("Bat", 1, spear("Screech"), abilities=[ability("Fly", LONG)])
    pages = pages_of(print_job(opened(SIGMAR, flier, *units), {"paper": paper}).sheet_pdf())
    assert [name for name in ("Round", "Command points", "Screech") if name not in pages[0]] == []
    (at,) = [number for number, page in enumerate(pages) if "Trick" in page]
    assert [n for n in range(36) if f"Trick{n}x" not in pages[at]] == []
    assert pages[at].index("Trick2x") < pages[at].index("Trick0x") < pages[at].index("Trick1x")
    assert "Glossary" in pages[at + 1]


def test_phases_that_move_to_the_next_page_print_once():
    tricks = ([ability(f"Trick{n}x", f"In the Fight phase, {n}. {LONG * 8}")] for n in range(9))
    units = (squad(f"Imp {n}", 1, *map(gun, "ABC"), abilities=its) for n, its in enumerate(tricks))
    pages = pages_of(print_job(opened(TENTH, *units)).sheet_pdf())
    assert " ".join(pages).count("Trick8x") == 1


def test_a_long_rule_keeps_its_place_in_the_glossary():
    rules = {"Axe": LONG, "Bile": LONG * 70, "Cog": LONG + " Twice."}
    page = print_job(opened(TENTH, squad("Imp", 1, rules=rules))).sheet.page()
    assert page.index("Axe:") < page.index("Bile:") < page.index("Cog:")


def test_versus_adds_the_enemys_stats_and_what_an_attacker_needs(muster):
    hide = ability("Thick Hide", "Each time an attack is allocated to this model, halve it.")
    foe = squad(
        "Troll", 1, abilities=[hide, ability("Sing", LONG)], keywords=["Monster"], T=11, W=9
    )
    for system, has_odds in ((TENTH, True), ("Toy", False)):
        files = roster(system, squad("Imp", 1, gun("Sling"))), roster(system, foe, name="foe.json")
        assert muster("sheet", files[0], "--versus", files[1], "-o", "s.pdf").exit_code == 0
        text = text_of(files[0].with_name("s.pdf").read_bytes())
        assert [word for word in ("Troll", "Monster", "11", "halve it") if word not in text] == []
        assert (LONG in text, "Average wounds" in text) == (False, has_odds)


def test_versus_in_one_of_our_games_that_has_no_odds():
    printed = print_job(example("fireteam"), versus=example("fireteam"))
    assert f"Against {printed.force.owner}" in text_of(printed.sheet_pdf())


@pytest.mark.parametrize("game", GAMES)
def test_every_games_sheet_has_its_counters(game):
    page = print_job(example(game)).sheet.page()
    assert ("Round" in page, "Victory points" in page) == (True, True)
    assert ("Kills</b>" in page) == (game == "tiny-wars")


def test_a_tall_table_splits_across_pages_under_its_heading():
    rows = json.dumps([["Roll", "Result"], *([str(n), f"Fate{n}x"] for n in range(150))])
    catalog = f"types: {{Orc: 1}}\nreference: {{Doom: {{table: {rows}}}}}"
    pages = pages_of(job("units: [Orc]", catalog).sheet_pdf())
    assert "Fate0x" in pages[0]
    assert [n for n in range(150) if f"Fate{n}x" not in " ".join(pages)] == []
    assert all("Roll Result" in page for page in pages if "Fate" in page)


def test_the_text_code_is_utf_8():
    pdf = job("name: Bob’s Boys\ngame: tiny-wars\nunits: [Tank]").sheet_pdf()
    found = zxingcpp.read_barcodes(rasters(pdf)[0])
    assert any(code.bytes.startswith("Bob’s Boys".encode()) for code in found)


@pytest.mark.parametrize(
    ("backs", "hint"),
    [("long-edge", "/DuplexFlipLongEdge"), ("short-edge", "/DuplexFlipShortEdge"), ("fold", None)],
)
def test_a_duplex_pdf_tells_the_printer(backs, hint):
    pdf = job("game: tiny-wars\nunits: [Tank]", backs=backs).cards_pdf()
    assert pypdf.PdfReader(io.BytesIO(pdf)).viewer_preferences.get("/Duplex") == hint
