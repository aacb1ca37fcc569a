"""What every host does alike with photos and scans: how large it takes them, and what it says."""

from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable

CARD_PIXELS = 900
PHOTO_PIXELS = 4200  # in which codes are looked for
PAGE_PIXELS = 2900
SCALES = (1, 1.5, 2, 0.7)  # a soft or tilted code often reads at one and not at another
SCAN_SECONDS = 30


def pages_with_codes(count: int) -> list[int]:
    """A sheet has them at its end, or else straight after its roster."""
    return sorted({*range(count)[:2], *range(count)[-3:]})


def too_many_pixels(file: str) -> MusterError:
    most = input_bounds.IMAGE_PIXELS // 10**6
    message = f"This picture is past Muster's limit of {most} megapixels."
    return unreadable(file, message, "Scale it down.")


def unscannable(file: str) -> MusterError:
    message = "This PDF has no list attached, and its pages are too large or damaged to scan."
    return unreadable(file, message, "Import a photo or a screenshot of its list code.")
