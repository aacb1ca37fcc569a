import random

import pytest

from builder.model.suggestions import nearest, suggest

DICE = random.Random(1)
NAMES = ["".join(DICE.choices("aeioubdgklmnrst", k=12)) for _ in range(3000)]


@pytest.mark.parametrize(
    "mistype",
    [
        lambda name: name[1:],
        lambda name: name[:5] + "z" + name[6:],
        lambda name: name[:3] + name[4] + name[3] + name[5:],
    ],
    ids=["dropped", "wrong", "swapped"],
)
def test_one_mistyped_letter_is_found_among_thousands(mistype):
    assert [nearest(mistype(name), NAMES) for name in NAMES[:30]] == NAMES[:30]


def test_a_name_like_none_gets_the_options():
    assert suggest("zzz", ["Tank", "Scout"]) == "Choose from Tank or Scout."
