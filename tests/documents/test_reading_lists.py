import pytest

import builder
from builder.model import input_bounds
from tests.support import MODERN, force, save, stats

CLEAN = (
    "name: Zoë\ngame: tiny-wars\nlimit: 13\nunits:\n  - type: Infantry\n    count: 2\n  - Tank\n"
)


def essence(name):
    report = builder.check(name)
    return [report[key] for key in ("name", "game", "legal", "costs", "limits", "units")]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "   \n\n"),
        CLEAN.replace("units", "Units").replace("tiny-wars", "Tiny Wars").replace("Tank", "TANK"),
        CLEAN.replace("13", '"13"').replace("2", "'2'"),
        CLEAN.replace("  - Tank", "  -\n  - Tank\n  -"),
        CLEAN.replace("Zoë", "“Zoë”"),
        "---\nformat: 1\n" + CLEAN,
    ],
)
def test_files_as_people_save_them(saved):
    assert essence(save(saved, "other.yml")) == essence(save(CLEAN))


BOMB = "game: tiny-wars\na0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "empty"),
        ("- just\n- words", "names no game"),
        (CLEAN.replace("  - Tank", "\t- Tank"), "tab"),
        (CLEAN.replace("limit: ", "limit:\u00a0"), "no-break space"),
        (MODERN + "units: [{weapon: RPK, attachments: Red Dot, Foregrip}]", "stands alone"),
        (CLEAN.replace("13", "{credits: 1,500}"), "stands alone"),
        (
            MODERN + f"defaults: {{attachments: '{'Silencer,' * 2000}'}}\nunits: [{'{}, ' * 200}]",
            "effort",
        ),
        (CLEAN + "limit: 20", "repeated"),
        (CLEAN.encode("cp1252"), "encoding"),
        (CLEAN + "format: 2", "format 2"),
        ("game: tiny-war", "no game"),
        (BOMB, "aliases"),
        ("game: tiny-wars\nunits: " + "[" * 500, "nesting"),
        ("game: tiny-wars\nname: " + "x" * (input_bounds.TEXT_LENGTH + 1), "characters"),
        (MODERN + "units: [{count: 999, units: [{count: 999, weapon: RPK}]}]", "multiplied"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_unreadable_file_gets_one_message_that_names_the_cause(saved, cause):
    (finding,) = builder.check(save(saved))["findings"]
    assert finding["code"] == "unreadable"
    assert cause in finding["message"]
    assert finding["hint"]


@pytest.mark.parametrize("name", ["No", "007", "1.10", "Null", "2026-01-02", "+1"])
def test_text_stays_as_typed(name):
    assert force(f"game: tiny-wars\nunits: [{{type: Tank, name: {name}}}]").units[0].name == name


def test_aliases_share_a_loadout():
    found = force(
        MODERN
        + (
            "units:\n- &rifle {weapon: RPK, armour: Western}\n- *rifle\n"
            "- {<<: *rifle, armour: Ghillie}"
        )
    )
    assert [stats(unit)["armour"] for unit in found.units] == [4, 4, 2]


def test_all_mistakes_come_in_one_run_each_at_its_line():
    found = force("""
        game: modern-miniature-combat
        units:
          - weapon: Javlin
          - {weapon: RPK, training: Elite}
          - {weapon: RPD, count: many}
          - {weapon: AK47, armuor: Western}
    """)
    assert [(f.place.line, f.code) for f in found.findings] == [
        (3, "unknown-choice"),
        (4, "needs-base"),
        (5, "bad-value"),
        (6, "unknown-key"),
    ]
    assert (found.findings[0].hint, found.findings[3].hint) == (
        "Did you mean Javelin?",
        "Did you mean armour?",
    )


def test_groups_nest_ten_deep():
    units = "[hero]"
    for _ in range(10):
        units = f"[{{type: formation, units: {units}}}]"
    assert force(f"game: phoenix-command\nunits: {units}").costs == {"figures": 1}
