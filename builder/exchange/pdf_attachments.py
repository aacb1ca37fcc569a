"""Attaches a list to a PDF, and takes it back out."""

import io
import logging

import pypdf
from pypdf.errors import LimitReachedError

from builder.exchange.parcel import LIST_NAME, STAMP_NAME, Parcel
from builder.model import input_bounds
from builder.model.findings import MusterError, unreadable

logging.getLogger("pypdf").setLevel(logging.CRITICAL)
_BYTES_TO_A_STEP = 16
_MOST = 4 * input_bounds.YAML_BYTES


class _Metered(io.BytesIO):
    """pypdf searches a damaged file a byte or a line at a time, for as long as it is let."""

    steps = 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.steps += 1 + len(data) // _BYTES_TO_A_STEP
        if self.steps > input_bounds.PDF_STEPS:
            raise _GivenUp
        return data


class _GivenUp(BaseException):
    """Not an Exception, which pypdf would take for one more fault to read on past."""


def with_parcel(pdf: bytes, parcel: Parcel) -> bytes:
    writer = pypdf.PdfWriter(io.BytesIO(pdf))
    for name, data in parcel.attachments.items():
        writer.add_attachment(name, data)
    writer.write(attached := io.BytesIO())
    return attached.getvalue()


def parcel_in(data: bytes, file: str) -> Parcel | None:
    """None for someone else's PDF, which may still be a scan of a sheet."""
    if not data.strip():
        raise unreadable(file, "This file is empty.", "Save it or download it again.")
    if data.count(b" obj") + data.count(b"trailer") > input_bounds.PDF_OBJECTS:
        raise _past(file, f"{input_bounds.PDF_OBJECTS:,} objects")
    bounds = pypdf.apply_configuration(
        zlib_maximum_output_length=_MOST,
        lzw_maximum_output_length=_MOST,
        run_length_maximum_output_length=_MOST,
        brotli_maximum_output_length=_MOST,
        jbig2dec_binary=None,
    )
    try:
        with bounds:
            pdf = pypdf.PdfReader(_Metered(data))
            attached = {each.name: each for each in pdf.attachment_list}
            found = {n: attached[n].content for n in (LIST_NAME, STAMP_NAME) if n in attached}
            is_empty = not found and not pdf.pages
            is_ours = not found and pdf.metadata and pdf.metadata.creator == "Muster"
    except LimitReachedError:
        message = f"This PDF unpacks past Muster's limit of {_MOST // input_bounds.MB} MB."
        raise unreadable(file, message, "Ask the player for the list file.") from None
    except _GivenUp:
        raise _past(file, f"{input_bounds.PDF_STEPS:,} steps to find its list") from None
    except Exception:  # pypdf reports a damaged file by whatever error it meets
        message = "This PDF is damaged, or locked with a password."
        raise unreadable(file, message, "Ask the player to send it again.") from None
    if is_empty:
        raise unreadable(file, "This PDF is empty: it has no pages.", "Save it or print it again.")
    if is_ours:  # every other printout has its list attached
        message = "This PDF was printed from another program's roster, so it carries no list."
        raise unreadable(file, message, "Use the roster's own file: .ros, .rosz or .json.")
    if LIST_NAME not in found:
        return None
    return Parcel.unpack(found[LIST_NAME], found.get(STAMP_NAME, b"{}"), file)


def _past(file: str, what: str) -> MusterError:
    message = f"This PDF is damaged, or past Muster's limit of {what}."
    return unreadable(file, message, "Ask the player to send it again, or for the list file.")
