import io
import mimetypes
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import builder
from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.desktop.admission import guarded
from builder.desktop.host import DESKTOP
from builder.web.flask_app import create_app
from tests.exchange.test_rosters import HARBOUR
from tests.support import EXAMPLES, MODERN, as_file, save, text_of

LIST = """\
# Keep me
name: Mine
game: modern-miniature-combat
defaults: {armour: Western}   # and me
units:
  - &one {name: One, weapon: RPK}
  - *one
  - name: Team
    defaults: {training: Militia}
    units:
      - weapon: M4A1
"""


def app(phone_url=None, catalogs=EXAMPLES / "catalogs"):
    Path("lists").mkdir(exist_ok=True)
    store = FolderStore(Path("lists"))
    served = create_app(store, DESKTOP, lambda: Opener.with_catalogs(catalogs), phone_url)
    return guarded(served, phone_url)


@pytest.fixture
def client():
    save(LIST, "lists/a.yaml")
    return app().test_client()


def version(client):
    return re.search(r'data-version="(\w+)"', client.get("/lists/a.yaml").text)[1]


def edit(client, edit, at="", key="", value="", seen=None):
    return client.post(
        "/lists/a.yaml",
        data={
            "version": seen or version(client),
            "edit": edit,
            "at": at,
            "key": key,
            "value": value,
        },
    )


def saved():
    return Path("lists/a.yaml").read_text("utf-8")


def report():
    return builder.check("lists/a.yaml", catalogs=EXAMPLES / "catalogs")


def test_an_edit_touches_one_line_and_an_alias_changes_alone(client):
    assert edit(client, "toggle", "1", "weapon", "rpd").status_code == 200
    assert saved() == LIST.replace("*one", "{name: One, weapon: RPD}")


def test_adding_and_removing_upgrades_leaves_a_fresh_unit(client):
    before = report()["costs"]
    for choice in ("foregrip", "sniper-scope", "foregrip", "sniper-scope"):
        edit(client, "toggle", "2.0", "attachments", choice)
    assert (report()["costs"], saved()) == (before, LIST)


def test_a_moved_unit_keeps_the_gear_that_its_group_gave_it(client):
    before = report()["units"][2]["units"][0]
    edit(client, "move", "2.0", value="")
    assert report()["units"][3] == before
    assert 'data-at="1.0"' in edit(client, "move", "0", value="2").text


def test_a_moved_group_keeps_its_comments_and_its_members_gear(client):
    save(
        MODERN
        + """units:
  - type: squad
    defaults: {armour: Western}
    units:
      # the point team
      - units:
          - weapon: RPK  # borrowed
  - type: squad
    defaults: {attachments: Silencer}
    units:
      - weapon: RPD
""",
        "lists/a.yaml",
    )
    before = report()["units"][0]["units"][0]
    edit(client, "move", "0.0", value="1")
    assert report()["units"][1]["units"][1] == before
    assert (
        "      # the point team\n      - units:\n          - weapon: RPK  # borrowed\n" in saved()
    )


def test_a_choice_leaves_the_lines_of_the_others_alone(client):
    text = MODERN + "units:\n- weapon: RPK\n  attachments:\n  - red dot  # borrowed\n  - Forgrip\n"
    save(text, "lists/a.yaml")
    edit(client, "toggle", "0", "attachments", "silencer")
    assert saved() == text + "  - Silencer\n"


def test_notes_of_two_lines(client):
    edit(client, "field", "2", "notes", "one\r\ntwo e\u0301")
    assert 'notes: "one\\ntwo é"' in saved()


def test_a_limit_typed_with_its_currency_survives_another(client):
    save(MODERN + "limit: 30 figures", "lists/a.yaml")
    edit(client, "limit", "", "points", "200")
    assert report()["limits"] == {"figures": 30, "points": 200}


def test_a_count_on_a_bare_entry(client):
    save("game: tiny-wars\nunits: [2x Infantry, {type: 2x Tank}]", "lists/a.yaml")
    edit(client, "field", "0", "count", "3")
    edit(client, "field", "1", "count", "5")
    assert [unit["count"] for unit in report()["units"]] == [3, 5]


def test_limits_rulings_and_print_options(client):
    for change in (
        ("limit", "points", "500"),
        ("limit", "figures", "9"),
        ("ruling", "one-optic", "false"),
        ("layout", "paper", "letter"),
    ):
        edit(client, change[0], "", *change[1:])
    assert (report()["limits"], report()["rulings"]["one-optic"]) == (
        {"points": 500, "figures": 9},
        False,
    )
    assert edit(client, "layout", "", "base-url", "javascript:x").status_code == 422
    assert "print: {paper: letter}" in saved()


def test_every_offered_fix_mends_its_finding(client):
    save(
        MODERN
        + (
            "limt: 900\nunits:\n- weapon: M4A2\n- {weapon: RPK, trainig: Militia}\n"
            "- {weapon: RPK, attachment: [Red Dot, Small Scope]}"
        ),
        "lists/a.yaml",
    )
    for left in (3, 2, 1, 0):
        edit(client, "fix", key="0")
        assert len(report()["findings"]) == left


def test_an_option_shows_its_effect_or_why_it_is_illegal(client):
    edit(client, "toggle", "0", "attachments", "red-dot-sight")
    text = client.get("/lists/a.yaml/previews?at=0").text
    assert "+1 Range, +1 Accuracy" in re.sub("<.*?>", "", text)
    assert "has 2 optics" in text


def test_an_option_sees_the_rest_of_the_force(client):
    save(
        "game: emberwild\nfaction: Hearthguard\n"
        "units: [{type: Marshal, relic: Ember Crown}, Lamplighter]",
        "lists/a.yaml",
    )
    assert "at most 1 Ember Crown, and has 2" in client.get("/lists/a.yaml?at=1").text


def test_an_edit_for_a_unit_that_is_gone_changes_nothing(client):
    gone = re.search(r'data-unit="([^"]+)"', client.get("/lists/a.yaml?at=1").text)[1]
    edit(client, "remove", "1")
    before = saved()
    fields = {"edit": "field", "key": "name", "value": "Ghost", "unit": gone}
    answer = client.post("/lists/a.yaml", data={"version": version(client), **fields})
    assert (answer.status_code, saved()) == (422, before)
    assert "no longer in the list" in answer.text


def test_a_file_changed_meanwhile_is_never_overwritten(client):
    seen = version(client)
    save(LIST + "# new\n", "lists/a.yaml")
    assert edit(client, "remove", "0", seen=seen).status_code == 409
    assert saved() == LIST + "# new\n"


def test_a_file_that_does_not_parse_is_shown_and_left_alone(client):
    seen = version(client)
    save("game: [", "lists/a.yaml")
    assert "not valid YAML" in client.get("/lists/a.yaml").text
    assert "unreadable" in client.get("/").text
    assert (edit(client, "remove", "0", seen=seen).status_code, saved()) == (422, "game: [")


def test_a_change_past_a_limit_is_refused(client):
    assert (edit(client, "field", "0", "count", "99999").status_code, saved()) == (422, LIST)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_is_kept(client, encoding):
    save(LIST.encode(encoding), "lists/a.yaml")
    edit(client, "heading", key="name", value="Zoë")
    assert Path("lists/a.yaml").read_bytes() == LIST.replace("Mine", "Zoë").encode(encoding)


def test_a_photo(client):
    edit(
        client, "photo", "2.0", value=(io.BytesIO(as_file(Image.new("RGB", (50, 50)))), "../x.png")
    )
    assert (report()["findings"], len(list(Path("lists/photos").iterdir()))) == ([], 1)
    assert "<image" in client.get("/lists/a.yaml?at=2.0").text


def test_the_home_page(client):
    client.post("/new", data={"game": "tiny-wars", "name": "Ambush: 1/2?", "start": "starter"})
    assert builder.check("lists/ambush-1-2.yaml")["name"] == "Ambush: 1/2?"
    client.post("/lists/a.yaml/duplicate")
    client.post("/lists/mine-copy.yaml/rename", data={"title": "a"})
    assert client.get("/lists/a-2.yaml/download").text == LIST.replace("Mine", "a")
    assert "Deleted Mine" in client.post("/lists/a.yaml/delete", follow_redirects=True).text
    assert not Path("lists/a.yaml").exists()
    client.post("/recover", data={"trashed": "a.yaml", "was": "../a.yaml"})
    assert saved() == LIST


def test_an_uploaded_roster_can_be_viewed_and_printed(client):
    shown = client.post(
        "/upload",
        data={"file": (io.BytesIO(HARBOUR.encode()), "../../h.ros")},
        follow_redirects=True,
    )
    assert "Dockers" in shown.text
    assert "Foreman" in text_of(client.get("/lists/h.ros/cards.pdf?size=a6").data)


@pytest.mark.parametrize("name", ["..%2Fsecret.yaml", "link.yaml", "notes.txt", "..%5Csecret.yaml"])
def test_nothing_outside_the_folder_is_served(client, name):
    Path("lists/link.yaml").symlink_to(save(LIST, "secret.yaml").resolve())
    save("x", "lists/notes.txt")
    assert client.get(f"/lists/{name}/download").status_code == 404


def test_host_and_origin_are_checked(client):
    assert client.get("/", headers={"Host": "evil.example"}).status_code == 403
    for origin in ("http://evil.example", "http://localhost:1", "null"):
        assert client.post("/lists/a.yaml/delete", headers={"Origin": origin}).status_code == 403
    assert (
        client.post("/lists/a.yaml/duplicate", headers={"Origin": "http://localhost"}).status_code
        == 303
    )


def test_other_devices_only_read_the_phone_pages(client):
    phone = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}, "base_url": "http://192.0.2.1:8520"}
    shared = app("http://192.0.2.1:8520/p/").test_client()
    assert "Mine" in shared.get("/p/", **phone).text
    for path in ("/", "/lists/a.yaml", "/lists/a.yaml/download"):
        assert shared.get(path, **phone).status_code == 403
    assert shared.post("/lists/a.yaml/delete", **phone).status_code == 403
    assert client.get("/p/", environ_base=phone["environ_base"]).status_code == 403
    assert "192.0.2.1:8520/p/" in text_of(shared.get("/lists/a.yaml/sheet.pdf").data).replace(
        " ", ""
    )


def test_scripts_and_styles_keep_their_types_whatever_the_registry_says():
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    client = app().test_client()
    assert client.get("/static/workbench.js").mimetype == "text/javascript"
    assert client.get("/static/muster.css").mimetype == "text/css"


def test_being_killed_in_mid_save_leaves_a_whole_file(client):
    killed = (
        "import os, pathlib; from builder.app.files import write; "
        "os.fsync = lambda _: os._exit(9); write(pathlib.Path('lists/a.yaml'), b'half')"
    )
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert saved() == LIST
    assert client.get("/").text.count("/download") == 1
