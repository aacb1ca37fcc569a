"""Attaches a list to a PDF, and takes it back out."""

import io
import logging

import pypdf
from pypdf.errors import LimitReachedError

from builder.exchange.parcel import LIST_NAME, STAMP_NAME, Parcel
from builder.model import input_bounds
from builder.model.findings import unreadable

logging.getLogger("pypdf").setLevel(logging.CRITICAL)
_MOST = 4 * input_bounds.YAML_BYTES


def with_parcel(pdf: bytes, parcel: Parcel) -> bytes:
    writer = pypdf.PdfWriter(io.BytesIO(pdf))
    for name, data in parcel.attachments.items():
        writer.add_attachment(name, data)
    writer.write(attached := io.BytesIO())
    return attached.getvalue()


def parcel_in(data: bytes, file: str) -> Parcel | None:
    bounds = pypdf.apply_configuration(
        zlib_maximum_output_length=_MOST,
        lzw_maximum_output_length=_MOST,
        run_length_maximum_output_length=_MOST,
        brotli_maximum_output_length=_MOST,
        jbig2dec_binary=None,
    )
    try:
        with bounds:
            attached = {
                each.name: each for each in pypdf.PdfReader(io.BytesIO(data)).attachment_list
            }
            found = {n: attached[n].content for n in (LIST_NAME, STAMP_NAME) if n in attached}
    except LimitReachedError:
        message = f"This PDF unpacks past Muster's limit of {_MOST // input_bounds.MB} MB."
        raise unreadable(file, message, "Ask the player for the list file.") from None
    except Exception:  # pypdf reports a damaged file by whatever error it meets
        message = "This PDF is damaged, or locked with a password."
        raise unreadable(file, message, "Ask the player to send it again.") from None
    if LIST_NAME not in found:
        return None
    return Parcel.unpack(found[LIST_NAME], found.get(STAMP_NAME, b"{}"), file)
