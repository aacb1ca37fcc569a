"""What `muster publish` does to a site."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from builder.app.print_job import PrintJob
from builder.model.findings import refusal
from tests.phone.table import SOLDIERS, codes_on
from tests.support import ROOT, as_file, save

STARTER = "name: Starter\ngame: tiny-wars\nunits: [Tank, Scout]"


@pytest.fixture
def publish(muster, monkeypatch):
    monkeypatch.setattr(PrintJob, "sheet_pdf", lambda job: job.sheet.page().encode())
    return lambda *arguments: muster("publish", *arguments, "-o", "site")


def named(name, units="[Tank]", file=None):
    return save(f"name: {name}\ngame: tiny-wars\nlimit: 10\nunits: {units}", file or f"{name}.yaml")


def listed():
    return re.findall(r"<b>([^<]*)</b>", Path("site/index.html").read_text("utf-8"))


def site():
    return {path: path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


def printed(result):
    return re.findall(r"Printing \d+ of \d+: (.*)", result.output)


def test_the_sheet_links_to_the_page(muster):
    muster("publish", named("A"), "-o", "site", "--base-url", "https://club.example/x")
    (sheet,) = Path("site").glob("*-sheet.pdf")
    (link,) = (code for code in codes_on(sheet) if code.startswith("http"))
    assert Path("site", link.removeprefix("https://club.example/x/")).is_file()


def test_one_edited_list_leaves_the_others_in_the_index(publish):
    publish(named("A"), named("B"))
    assert publish(named("A", "[Scout]")).exit_code == 0
    assert listed() == ["A", "B"]


def test_a_site_of_release_1_keeps_its_forces(publish):
    shutil.copytree(ROOT / "tests" / "released" / "published", "site")
    publish(named("A"))
    assert listed() == ["A", "Harbour Watch", "Section"]


def test_only_what_has_changed_is_printed(publish):
    photo = save(as_file(Image.new("RGB", (9, 9))), "a.png")
    lists = named("A", "[{type: Tank, image: a.png}]"), named("B"), named("C")
    assert printed(publish(*lists)) == ["A", "B", "C"]
    before = site()
    assert (printed(publish(*lists)), site()) == ([], before)
    named("B", "[Scout]")
    assert printed(publish(*lists)) == ["B"]
    photo.write_bytes(as_file(Image.new("RGB", (20, 9))))
    assert printed(publish(*lists)) == ["A"]
    assert printed(publish(*lists, "--size", "tarot")) == ["A", "B", "C"]
    next(Path("site").glob("*-cards.pdf")).unlink()
    assert len(printed(publish(*lists, "--size", "tarot"))) == 1


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("name: B\ngame: tiny-wars\nlimit: 1\nunits: [Tank]", 1, "it is not legal"),
        ("units: [", 2, "it cannot be read"),
        ("name: B\ngame: tiny-wars\nprint: {size: a5, backs: fold}\nunits: [Tank]", 2, "printed"),
    ],
)
def test_a_bad_list_is_named_and_keeps_its_page_and_the_rest_are_published(
    publish, text, status, reason
):
    publish(named("B"))
    (page,) = Path("site").glob("??????.html")
    before = page.read_bytes()
    result = publish(named("A"), save(text, "B.yaml"), named("C"))
    assert (result.exit_code, listed(), page.read_bytes()) == (status, ["A", "B", "C"], before)
    assert re.search(f"Left out B.yaml: .*{reason}", result.output)


def test_with_nothing_to_publish_no_site_is_made(publish):
    result = publish(named("A", "[9x Tank]"))
    assert (result.exit_code, Path("site").exists()) == (1, False)


@pytest.mark.parametrize("moves", range(7))
def test_a_file_that_cannot_be_moved_in_leaves_the_site_as_it_was(publish, monkeypatch, moves):
    publish(named("A"))
    before, replace, moved = site(), Path.replace, []

    def locked(source, target):
        if source.parent.name == "new" and Path(target).parent.name != "new":
            moved.append(target)
            if len(moved) > moves:
                raise PermissionError(13, "In use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    result = publish(named("A", "[Scout]"), named("B"))
    assert (result.exit_code, "In use" in result.output, site()) == (2, True, before)


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), refusal("unwritable", "x", "Full.", "")])
def test_a_run_that_is_stopped_leaves_the_site_as_it_was(publish, monkeypatch, stop):
    publish(named("A"))
    before = site()

    def last_step(_):
        raise stop

    monkeypatch.setattr("builder.app.publishing.publish._index_of", last_step)
    assert publish(named("A", "[Scout]"), named("B")).exit_code != 0
    assert site() == before


def test_a_site_that_cannot_be_made_is_named(publish):
    save("a file", "site")
    result = publish(named("A"))
    assert result.exit_code == 2
    assert re.search(r"site.\w+-cards.pdf:1:1: error: This file cannot be written", result.output)


def test_another_site_is_not_overwritten(publish):
    save("mine", "site/index.html")
    assert publish(named("A")).exit_code == 2
    assert site() == {Path("site/index.html"): b"mine"}


@pytest.mark.parametrize("files", [("ann.yaml", "bo.yaml"), ("ann/list.yaml", "bo/list.yaml")])
@pytest.mark.parametrize("together", [True, False])
def test_two_players_with_one_starter_get_a_page_each_and_keep_it(publish, files, together):
    paths = [save(STARTER, name) for name in files]
    for batch in [paths] if together else [paths[:1], paths[1:]]:
        publish(*batch)
    pages = {
        path: path.read_bytes() for path in Path("site").glob("*.html") if path.stem != "index"
    }
    paths[1].write_text(STARTER.replace("Scout", "Artillery"))
    publish(paths[1])
    changed = [path for path, data in pages.items() if path.read_bytes() != data]
    assert listed() == ["Starter", "Starter"]
    assert [b'"file": "bo"' in pages[path] for path in changed if "_" not in path.name] == [True]


def test_a_list_and_its_own_pdf_are_one_page_and_two_players_pdfs_are_two(muster, publish):
    muster("cards", save(STARTER, "entries/list.yaml"), "-o", "entries/list-cards.pdf")
    publish("entries")
    assert listed() == ["Starter"]
    shutil.rmtree("site")
    publish(*(shutil.copy("entries/list-cards.pdf", name) for name in ("ann.pdf", "bo.pdf")))
    assert listed() == ["Starter", "Starter"]


@pytest.mark.parametrize("change", ["file renamed", "folder moved", "notes lost", "list renamed"])
def test_a_list_keeps_its_page(publish, change):
    path = named("A", file="lists/a.yaml")
    publish(path)
    (page,) = Path("site").glob("??????.html")
    shutil.rmtree("lists/.muster")
    if change == "file renamed":
        path.write_text(path.read_text().replace("name: A", "name: B"))
        publish(path := path.rename("lists/b.yaml"))
    elif change == "folder moved":
        path = Path("lists").rename("week-2") / "a.yaml"
    else:
        path.write_text(path.read_text().replace("name: A", "name: B"))
    if change == "notes lost":
        shutil.rmtree("site/.muster")
    path.write_text(path.read_text().replace("Tank", "Tank, Artillery"))
    publish(path)
    assert (len(listed()), "Artillery" in page.read_text("utf-8")) == (1, True)


def test_another_list_saved_over_a_file_gets_a_page_of_its_own(publish):
    publish(named("A", file="a.yaml"))
    publish(named("B", "[Scout]", file="a.yaml"))
    assert listed() == ["A", "B"]


def test_another_players_starter_saved_over_a_file_gets_a_page_of_its_own(publish):
    publish(save(STARTER + "\nplayer: Ann"))
    publish(save(STARTER + "\nplayer: Ann Lee"))
    assert listed() == ["Starter"]
    said = publish(save(STARTER + "\nplayer: Bo")).output
    assert listed() == ["Starter", "Starter"]
    page, id_ = re.search(r"delete (\S+) and add `(.*)`", said).groups()
    Path("site", page).unlink()
    publish(save(f"{STARTER}\nplayer: Bo\n{id_}"))
    assert listed() == ["Starter"]


@pytest.mark.parametrize("name", ["Starter", "Mine"])
def test_a_changed_starter_in_a_new_file_is_not_taken_for_one_that_has_gone(publish, name):
    publish(gone := save(STARTER, "ann.yaml"))
    gone.unlink()
    changed = STARTER.replace("Scout", "Scout, APC").replace("Starter", name)
    said = publish(save(changed, "dave.yaml")).output
    assert (listed(), "taken for a new list" in said) == ([name, "Starter"], True)


def test_a_file_that_is_renamed_finds_its_page_of_release_1(publish):
    shutil.copytree(ROOT / "tests" / "released" / "published", "site")
    publish(shutil.move("site/section.yaml", "renamed.yaml"))
    assert listed() == ["Harbour Watch", "Section"]


def test_a_site_remembers_its_address(publish):
    publish(named("A"), "--base-url", "https://club.example/x")
    publish(named("A", "[Scout]"))
    (code,) = codes_on(next(Path("site").glob("*-cards.pdf")))
    assert code.startswith("https://club.example/x/")


@pytest.mark.parametrize("is_remembered", [True, False])
def test_the_second_of_two_starters_finds_its_page_in_a_site_with_no_notes(publish, is_remembered):
    publish(save(STARTER, "ann/list.yaml"), save(STARTER, "bo/list.yaml"))
    for folder in ("site",) if is_remembered else ("site", "bo"):
        shutil.rmtree(f"{folder}/.muster")
    publish(save(STARTER.replace("Scout", "Artillery"), "bo/list.yaml"))
    has_it = [p.stem[6:] for p in Path("site").glob("*.html") if b'"Artillery"' in p.read_bytes()]
    assert (len(listed()), has_it) == (2, ["-2"])


def test_a_copy_of_a_pinned_file_does_not_take_its_page(publish):
    pinned = "id: link/abcdef-a-b-c\n" + STARTER
    publish(save(pinned, "a.yaml"))
    assert "Another list has the link" in publish(save(pinned, "b.yaml")).output
    assert listed() == ["Starter", "Starter"]


def test_a_page_that_has_been_altered_is_named(publish):
    publish(named("A"))
    (page,) = Path("site").glob("??????.html")
    page.write_bytes(page.read_bytes().replace(b'id="register">{', b'id="register">'))
    assert f"{page}:1:1: warning: This page has been altered" in publish(named("B")).output


def test_a_page_that_is_deleted_takes_the_force_off(publish):
    publish(named("A"), named("B", file="b.yaml"))
    page = next(p for p in Path("site").glob("??????.html") if "<title>B<" in p.read_text("utf-8"))
    publish(named("Renamed", file="b.yaml"))
    page.unlink()
    publish("A.yaml")
    assert (listed(), len(list(Path("site").glob("*.html")))) == (["A"], 2)


def test_it_says_which_codes_it_could_not_keep(publish):
    twin = "{name: Twin, weapon: RPK}"
    publish(save(SOLDIERS + f"[{{name: Ann, weapon: M14}}, {twin}, {twin}]"))
    result = publish(save(SOLDIERS + f"[{twin}]"))
    assert re.search(r"have left the force: Ann #\w+ \(M14", result.output)
    assert re.search(r"offer a choice: Twin #\w+ \(RPK.* and Twin #\w+-2 ", result.output)
    assert "warning" not in publish("list.yaml").output


def test_odds_follow_an_edit_to_either_side_or_are_taken_away(publish):
    def odds():
        return [path.read_text("utf-8") for path in Path("site").glob("*_vs_*")]

    publish(named("A"))
    publish(named("B", "[{type: Scout, name: Ferret}]"))
    assert ["Ferret" in page for page in odds()] == [True, True]
    publish(named("B", "[{type: Scout, name: Stoat}]"))
    assert ["Stoat" in page for page in odds()] == [True, True]
    named("A", "[Artillery]")  # edited, and not published
    publish(named("B", "[{type: Scout, name: Weasel}]"))
    assert odds() == []


def test_a_large_site_has_only_the_odds_that_are_asked_for(publish):
    lists = [named(name) for name in "ABCDEFG"]
    publish(*lists)
    assert list(Path("site").glob("*_vs_*")) == []
    publish(lists[0], "--versus", lists[1])
    publish(*lists)
    titles = [
        re.search("<title>(.*?)<", p.read_text("utf-8"))[1] for p in Path("site").glob("*_vs_*")
    ]
    assert sorted(titles) == ["A against B", "B against A"]
