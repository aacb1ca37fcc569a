"""A printed code opens its own unit after an edit, or says why it cannot."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.datasheets.rosters import TENTH, gun, roster, squad
from tests.phone.table import SOLDIERS, cards_of, codes_on, scan, unit
from tests.support import ROOT, save

THREE = SOLDIERS + "[{weapon: M4A1}, {weapon: RPK}, {weapon: AK47}]"
LAST_TWO = SOLDIERS + "[{weapon: RPK}, {weapon: AK47}]"
RELEASED = ROOT / "tests" / "released"


def built(muster, host):
    muster("cards", "list.yaml", "--base-url", host.url, "-o", "cards.pdf")
    return codes_on("cards.pdf")


@pytest.mark.parametrize("printer", ["publish", "cards"])
def test_old_and_new_cards_after_the_first_of_three_soldiers_is_deleted(
    muster, host, publish, phone, printer
):
    def printed(text):
        address = publish(text)
        return cards_of(address) if printer == "publish" else built(muster, host)

    first, *others = printed(THREE)
    scan(phone, first).get_by_label("Casualty").check()
    scan(phone, others[1]).get_by_label("Activated").check()
    for codes in (others, printed(LAST_TWO)):
        for code, weapon in zip(codes, ("RPK", "AK47"), strict=True):
            found = scan(phone, code)
            expect(found).to_contain_text(weapon)
            expect(found.get_by_label("Casualty")).not_to_be_checked()
            expect(found.get_by_label("Activated")).to_be_checked(checked=weapon == "AK47")
    expect(scan(phone, first)).to_contain_text("Soldier 1 has left the force")


def test_twins_that_cannot_be_told_apart_are_both_offered_and_the_ticks_wait(publish, phone):
    rifle = "{weapon: M4A1}"
    codes = cards_of(publish(f"{SOLDIERS}[{rifle}, {rifle}, {rifle}]", "--card-each"))
    scan(phone, codes[2]).get_by_label("Soldier 3: Casualty").check()
    publish(f"{SOLDIERS}[{rifle}, {rifle}]", "--card-each")
    found = scan(phone, codes[2])
    expect(found).to_contain_text("cannot tell")
    expect(found.get_by_role("link")).to_contain_text(["Soldier 1", "Soldier 2"])
    expect(phone.locator("input:checked")).to_have_count(0)
    phone.locator("#strays").get_by_role("button", name="Soldier 2").click()
    expect(phone.get_by_label("Soldier 2: Casualty")).to_be_checked()
    expect(phone.locator("input:checked")).to_have_count(1)


def test_when_a_count_falls_no_copy_inherits_a_tick(publish, phone):
    (code,) = cards_of(publish("game: tiny-wars\nunits: [3x Infantry]"))
    scan(phone, code).get_by_label("Infantry 1: Destroyed").check()
    phone.get_by_label("Infantry 3: Health 1").check()
    publish("game: tiny-wars\nunits: [2x Infantry]")
    expect(scan(phone, code)).to_contain_text("2× Infantry")
    for had, answer in (
        ("number 1, had: Destroyed", "It has left"),
        ("3, had: Health", "Infantry 2"),
    ):
        expect(phone.locator("#strays")).to_contain_text(had)
        expect(phone.locator("input:checked")).to_have_count(0)
        phone.locator("#strays").get_by_role("button", name=answer).click()
    expect(phone.get_by_label("Infantry 2: Health 1")).to_be_checked()
    expect(phone.locator("#strays")).to_be_hidden()


def test_a_link_that_has_passed_to_the_last_of_a_name_offers_him(muster, host, publish, phone):
    first, _ = cards_of(publish(SOLDIERS + "[{weapon: M4A1}, {weapon: RPK}]"))
    publish(SOLDIERS + "[{weapon: RPK}]")
    assert built(muster, host) == [first]
    found = scan(phone, first)
    expect(found).to_contain_text("has left the force")
    found.get_by_role("link", name="Soldier").click()
    expect(phone.locator(".unit.found")).to_contain_text("RPK")


def test_a_card_of_an_edition_that_was_never_published_offers_the_namesakes(
    muster, host, publish, phone
):
    save(THREE)
    second = built(muster, host)[1]
    publish(LAST_TWO)
    expect(scan(phone, second).get_by_role("link")).to_have_text(["Soldier 1", "Soldier 2"])


def test_a_card_for_two_tanks_opens_both_even_once_they_differ(publish, phone):
    (code,) = cards_of(publish("game: tiny-wars\nunits: [Tank, Tank]"))
    expect(scan(phone, code).get_by_label("Activated")).to_have_count(2)
    publish("game: tiny-wars\nunits: [Tank, {type: Tank, notes: Dented.}]")
    scan(phone, code)
    expect(phone.locator(".unfolded h2")).to_have_text(["Tank 1", "Tank 2"])


def test_a_renamed_list_with_a_new_id_has_one_page_and_its_ticks(muster, host, publish, phone):
    old = cards_of(publish(THREE))[1]
    scan(phone, old).get_by_label("Casualty").check()
    publish("id: mine\n" + THREE.replace("Section", "Patrol").replace("RPK", "RPK, id: gunner"))
    for code in (old, built(muster, host)[1]):
        expect(scan(phone, code).get_by_label("Casualty")).to_be_checked()
        expect(phone.locator("h1")).to_have_text("Patrol")
    phone.get_by_role("link", name="All forces").click()
    expect(phone.locator(".force b")).to_have_text(["Patrol"])


def test_a_rosters_codes_follow_its_units(publish, phone):
    squads = [squad("Levy", 2, gun(name, number=2)) for name in ("Bow", "Sling", "Dart")]
    first, _, third = cards_of(publish(name=roster(TENTH, *squads)))
    publish(name=roster(TENTH, *squads[:0:-1]))
    expect(scan(phone, third)).to_contain_text("Dart")
    expect(scan(phone, first)).to_contain_text("has left the force")


def test_the_first_page_of_a_shared_link_offers_the_second(publish, phone):
    first = publish(THREE, name="ann/list.yaml")
    second = publish(name=save(THREE, "bo/list.yaml"))
    phone.goto(first)
    phone.locator("#namesakes").get_by_role("link", name="Open bo").click()
    expect(phone).to_have_url(second)


@pytest.fixture
def released_site():
    shutil.copytree(RELEASED / "published", "site")
    shutil.copy(RELEASED / "harbour.ros", ".")
    return Path(shutil.move("site/section.yaml", ".")).read_text("utf-8")


def test_the_codes_and_ticks_of_release_1_survive_an_edit(released_site, host, publish, phone):
    page = f"{host.url}6nplx5.html"
    phone.goto(page)
    phone.locator("#ruycyf").get_by_label("Casualty").check()
    phone.get_by_text("New game").click()
    for link in ("7atlvi", "ss4xiw"):
        phone.locator(f"[id='{link}']").get_by_label("Casualty").check()
    phone.get_by_text("Next round").click()
    phone.locator("[id='7atlvi-3']").get_by_label("Activated").check()
    edited = released_site.replace("  - {weapon: M4A1}\n", "").replace("Alpha", "Bravo")
    publish(edited.replace("Section", "Patrol"), name="section.yaml")

    expect(scan(phone, f"{page}#7atlvi")).to_contain_text("has left the force")
    expect(scan(phone, f"{page}#7atlvi-2")).to_contain_text("RPK")
    expect(scan(phone, f"{page}#ss4xiw")).to_contain_text("Ann")
    ticked = phone.locator("input:checked")
    labels = ticked.evaluate_all("boxes => boxes.map(box => box.ariaLabel)")
    assert (sorted(labels), phone.text_content("#round")) == (
        ["Ann: Casualty", "Soldier 2: Activated"],
        "2",
    )
    for _ in range(4):
        phone.get_by_text("Undo").click()
    expect(phone.get_by_text("Undo")).to_be_disabled()
    expect(ticked).to_have_count(0)


def test_a_rosters_casualties_from_release_1_become_wounds(released_site, host, publish, phone):
    phone.goto(f"{host.url}tmr7eo.html")
    for box in (1, 2):
        phone.get_by_label(f"Casualties {box}").check()
    phone.goto("about:blank")
    phone.goto(publish(name="harbour.ros"))
    # Four dockers of one wound each, and a foreman of three.
    expect(phone.get_by_label("Жуки (Dockers): Wounds left")).to_have_value("5")
    expect(unit(phone, "Жуки (Dockers)")).to_contain_text("3 of 5 models")
