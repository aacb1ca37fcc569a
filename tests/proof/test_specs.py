"""The roster specs of WarHub's battlescribe-spec."""

import pytest

from tests.proof.real_data import DATA, MARKS
from tests.proof.spec_runner import Editor, load

pytestmark = MARKS
SPECS = sorted((DATA / "spec").rglob("*.yaml"))
NOT_AT_HAND = "It needs release v10.6.0 of BSData/wh40k-10e, which is not at hand."
SKIPPED = {"wh40k-10e-create-army": NOT_AT_HAND, "wh40k-10e-space-marines-army": NOT_AT_HAND}
# Each has one step that compares a saved file byte for byte. All their other steps are played.
COMPARE_A_FILE = {"roster-fractional-cost-export", "protocol-kitchen-sink"}


@pytest.mark.parametrize("path", SPECS, ids=lambda path: path.stem)
def test_a_spec(path):
    spec = load(path)
    assert ("dataSource" in spec["setup"]) == (path.stem in SKIPPED)
    assert any("expectedFile" in step for step in spec["steps"]) == (path.stem in COMPARE_A_FILE)
    if path.stem in SKIPPED:
        pytest.skip(f"{path.stem}: {SKIPPED[path.stem]}")
    Editor(spec).play()


def test_they_are_all_here():
    assert len(SPECS) == 367
