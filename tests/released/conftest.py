import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def players_files(own_folder):
    """The files beside this one, under the short names that the recorded answers give them."""
    shutil.copytree(Path(__file__).parent, ".", dirs_exist_ok=True)
