"""One print option, as a player sets it."""

from pydantic import ValidationError

from builder.documents.validation import explain
from builder.model.findings import refusal
from builder.model.layout_options import Layout


def worth_keeping(option: str, value: str, file: str) -> str:
    """Empty for the usual setting. Raises LookupError for an option that there is not."""
    field = option.replace("-", "_")
    usual = Layout.model_fields[field].default
    try:
        asked = Layout.model_validate({field: value} if value else {})
    except ValidationError as failure:
        reason = explain(failure.errors()[0])
        raise refusal("bad-value", file, f"{reason[0].upper()}{reason[1:]}.", "") from None
    return "" if getattr(asked, field) == usual else value
