"""Validates YAML against a pydantic model, and says what is wrong in the author's terms."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from builder.documents.yaml_tree import Node
from builder.model.findings import Finding
from builder.model.suggestions import suggest
from builder.model.words import fold, shorten, slug

Model = TypeVar("Model", bound=BaseModel)
_Path = tuple[str | int, ...]

_EXPECTED = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "string": "one piece of text (in quotes, if it has a colon or brackets)",
    "dict": "keys with values, each as “key: value”",
    "model": "keys with values, each as “key: value”",
    "tuple": "a list, such as [a, b]",
}
_ATTEMPTS = 4


def validate(model: type[Model], node: Node) -> tuple[Model | None, list[Finding]]:
    """The model, less whatever was wrong, so that later checks can run in the same pass."""
    data = node.plain()
    if isinstance(data, dict):
        data = {slug(key): value for key, value in data.items() if value is not None}
    findings: list[Finding] = []
    for attempt in range(_ATTEMPTS):
        try:
            return model.model_validate(data), findings
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if attempt == 0:
            findings = [_finding(model, node, error) for error in errors]
        paths = (e["loc"][:-1] if e["type"] == "missing" else e["loc"] for e in errors)
        # All are found before any goes, or a second error at one key would take its parent.
        wrong = {(id(found[0]), found[1]): found for path in paths if (found := _find(data, path))}
        for holder, key in reversed(wrong.values()):
            with suppress(LookupError):
                del holder[key]
    return None, findings


def explain(error: ErrorDetails) -> str:
    """What a value should have been, as the end of a sentence."""
    context = error.get("ctx", {})
    if error["type"] == "value_error":
        return str(context["error"])
    if error["type"] == "literal_error":
        return f"it should be {context['expected']}"
    if expected := _EXPECTED.get(error["type"].partition("_")[0]):
        if error["type"] != "string_too_long":
            return f"it should be {expected}"
        return f"it has at most {context['max_length']} characters"
    return error["msg"].replace("Input", "it", 1)


def _finding(model: type[BaseModel], node: Node, error: ErrorDetails) -> Finding:
    path, place = error["loc"], node.find(error["loc"])
    key = shorten(next((step for step in reversed(path) if step and isinstance(step, str)), "This"))
    if error["type"] == "extra_forbidden":
        hint = suggest(key, _keys_at(model, path[:-1]))
        return Finding("unknown-key", place, f"There is no key “{key}” here.", hint)
    if error["type"] == "missing":
        return Finding("missing-key", place, f"“{key}” is missing here.", f"Add a line “{key}: …”.")
    message = f"“{key}” cannot be used: {explain(error)}".rstrip(".")
    message += "" if message.endswith("?") else "."
    return Finding("bad-value", place, message, "Correct the value, or remove it.")


def _keys_at(model: type[BaseModel], path: _Path) -> list[str]:
    steps = list(path)
    while steps:
        field = model.model_fields.get(str(steps.pop(0)).replace("-", "_"))
        found = next(_models_in(field.annotation), None) if field else None
        if found:
            model, levels = found
            del steps[:levels]
    return [slug(name) for name in model.model_fields]


def _models_in(annotation: Any, levels: int = 0) -> Iterator[tuple[type[BaseModel], int]]:
    """The model in a field's type, with how many keys or indexes lead down to it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, levels
    is_collection = getattr(annotation, "__origin__", None) in (dict, tuple)
    for argument in get_args(annotation):
        yield from _models_in(argument, levels + is_collection)


def _find(data: Any, path: _Path) -> tuple[Any, Any] | None:
    """The innermost container and key that a path reaches."""
    holder, found = None, None
    for step in path:
        if isinstance(data, dict) and isinstance(step, str):
            key: Any = next((key for key in data if fold(key) == fold(step)), None)
        else:
            in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
            key = step if in_list else None
        if key is not None:
            holder, found, data = data, key, data[key]
    return None if holder is None else (holder, found)
