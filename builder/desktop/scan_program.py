"""A program that reads a scanned PDF on standard input, and prints the list codes on it."""

import sys

import pypdfium2

from builder.desktop.codes import codes_in
from builder.exchange.list_code import PREFIX
from builder.model import input_bounds

_PAGES = 3  # list codes are at the end of a sheet
_PIXELS = 2900


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (280 * input_bounds.MB, 280 * input_bounds.MB))
    document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    for number in range(len(document))[-_PAGES:]:
        page = document[number]
        image = page.render(scale=_PIXELS / max(page.get_size()), grayscale=True).to_pil()
        print(*{text for text in codes_in(image) if text.startswith(PREFIX) and text.isascii()})


if __name__ == "__main__":
    main()
