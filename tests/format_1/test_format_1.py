"""What players stored and printed under format 1. Never edit the files beside this one."""

from pathlib import Path

import pytest

from builder.app.opener import Opener

HERE = Path(__file__).parent
# Counted by hand from each list. House points are left out, since they may be refitted.
TOTALS = {
    "club-tiny-wars": {"credits": 16},
    "fireteam": {"elements": 6, "figures": 21},
    "modern-miniature-combat": {"figures": 6},
    "phoenix-command": {"figures": 7},
    "shanghai-2095": {"figures": 6},
    "tiny-wars": {"credits": 20},
}


@pytest.mark.parametrize("printed", (HERE / "printed.txt").read_text().splitlines())
def test_a_list_and_its_code_open_and_still_match_their_paper(muster, printed):
    game, fingerprint, link = printed.split()
    assert muster("import", HERE / f"{game}.code", "--catalogs", HERE).exit_code == 0
    for path in (HERE / f"{game}.yaml", Path(f"{game}.yaml")):
        force = Opener.with_catalogs(HERE).open(path).force
        assert force.legal
        assert force.costs.items() >= TOTALS[game].items()
        assert force.fingerprint == fingerprint
        assert f"{force.link}.html#{list(force.walk())[-1].link}" == link
