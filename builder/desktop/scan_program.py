"""A program that reads a scanned PDF on standard input, and prints the list codes on it."""

import sys

import pypdfium2

from builder.app.pictures import PAGE_PIXELS, pages_with_codes
from builder.desktop.codes import codes_in
from builder.exchange.list_code import is_code
from builder.model import input_bounds


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (280 * input_bounds.MB, 280 * input_bounds.MB))
    document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    for number in pages_with_codes(len(document)):
        page = document[number]
        image = page.render(scale=PAGE_PIXELS / max(page.get_size()), grayscale=True).to_pil()
        print(*{text for text in codes_in(image) if is_code(text) and text.isascii()})


if __name__ == "__main__":
    main()
