import os
import sys

import pytest
import weasyprint  # noqa: F401  (loaded before the platform is changed)

from builder.desktop.sheet_printer import print_sheet

FALLBACK = "DYLD_FALLBACK_LIBRARY_PATH"


@pytest.mark.parametrize(("before", "kept"), [("", "/usr/lib"), ("/my/lib", "/my/lib")])
def test_macos_looks_for_pango_in_homebrew_too(monkeypatch, before, kept):
    monkeypatch.setenv(FALLBACK, before)
    monkeypatch.setattr(sys, "platform", "darwin")
    print_sheet("", {}, {})
    print_sheet("", {}, {})
    folders = os.environ[FALLBACK].split(":")
    assert folders.count("/opt/homebrew/lib") == folders.count(kept) == 1
