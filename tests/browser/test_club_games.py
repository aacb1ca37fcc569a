"""What `make app CATALOGS=DIR` takes from the folder, and what it refuses. Nothing is built."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from app_site.__main__ import main
from app_site.club import club_files
from tests.support import EXAMPLES, save


def test_its_catalogs_and_guides_are_taken_and_no_one_s_list():
    shutil.copytree(EXAMPLES / "catalogs", "club")
    save("game: emberwild\nplayer: Ada\nunits: []", "club/ada.yaml")
    names = {path.removeprefix("/app/club/") for path in club_files(Path("club"))}
    assert names == {"club-rules.yaml", "emberwild.yaml", "guides/tidefall.yaml"}


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("club/game.yaml", "id: toy\nname: Toy\ntypes: [", "game.yaml:3"),
        ("club/notes.txt", "Tuesdays", "There is no game in this folder."),
        ("site/index.html", "Mine", "This folder has other files in it"),
    ],
)
def test_a_fault_is_told_before_anything_is_written(file, text, said):
    Path("club").mkdir()
    save(text, file)
    result = CliRunner().invoke(main, ["site", "--catalogs", "club"])
    assert result.exit_code == 1
    assert said in result.output
    assert Path(file).read_text("utf-8") == text
    assert not Path("site/sw.js").exists()
