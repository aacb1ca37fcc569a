"""The kinds of value in a catalog, each accepting the short ways that an author writes it."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from builder.documents.yaml_tree import Node
from builder.model import formula
from builder.model.colours import read_colour
from builder.model.findings import Finding
from builder.model.formula import Formula
from builder.model.values import Number, read_number
from builder.model.words import slug

T = TypeVar("T")
Path = tuple[str | int, ...]

FIRST_CURRENCY = ""
SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean", "null"]}
_RATED = re.compile(r"([^()]+)\( *([^() ][^()]*)\)")


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", alias_generator=slug, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: Any) -> Any:
        """Keys may be in any case, and one with no value is as good as left out."""
        if not isinstance(data, dict):
            return data
        return {slug(key): value for key, value in data.items() if value is not None}


def paths_in(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """It, and all that is written inside it, each with the keys that lead there."""
    yield path, value
    if isinstance(value, Strict):
        value = {slug(key): getattr(value, key) for key in type(value).model_fields}
    if isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(item, (*path, key))


def colours_lost_to_comments(table: Node | None, keys: Collection[str] = ()) -> list[Finding]:
    """In those of its keys, or else in all of them."""
    return [
        Finding(
            "bad-value",
            pair.key.place,
            f"“{pair.name}” has no value: without quotes, a # starts a comment.",
            f'Write {pair.name}: "#1f4e79".',
        )
        for key, pair in ((table and table.pairs) or {}).items()
        if pair.value.empty and (key in keys or not keys)
    ]


class RuleUse(NamedTuple):
    id: str
    rating: Number | str | None = None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("it should be one value, in quotes if it has a colon or a comma")
    return value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _amount(value: Any) -> Formula | str | None:
    if value is None:
        return None
    return formula.parse(value) if _text(value).startswith("=") else str(value)


def _quantity(value: Any) -> Formula | Number:
    if _text(value).startswith("="):
        return formula.parse(value)
    try:
        return read_number(value)
    except ValueError as error:
        raise ValueError(f"{error}, and a formula starts with =") from None


def _rule_use(value: Any) -> RuleUse:
    rated = _RATED.fullmatch(_text(value))
    if not rated:
        return RuleUse(_not_empty(slug(value)))
    _not_empty(slug(rated[1]))
    try:
        is_target = rated[2].endswith("+")
        return RuleUse(slug(rated[1]), rated[2] if is_target else read_number(rated[2]))
    except ValueError:
        return RuleUse(slug(rated[1]), rated[2])


def _not_empty(id_: str) -> str:
    if not id_.strip("."):
        raise ValueError("a name needs a letter or a digit in it")
    return id_


def _by_id(value: Any) -> Any:
    """`[a, b]` is short for `{a: , b: }`."""
    if isinstance(value, list) and all(isinstance(key, str) for key in value):
        value = dict.fromkeys(value)
    return (
        {_not_empty(slug(key)): item for key, item in value.items()}
        if isinstance(value, dict)
        else value
    )


def _priced(value: Any) -> Any:
    return {FIRST_CURRENCY: value} if isinstance(value, str) else _by_id(value)


def keyed(short_for: str = "name", name: Callable[[str], str] = str.title) -> BeforeValidator:
    """A table whose keys give each item its id and, unless it says otherwise, its name."""

    def identify(table: Any) -> Any:
        if isinstance(table, str | list) and all(isinstance(key, str) for key in _listed(table)):
            table = dict.fromkeys(_listed(table))
        if not isinstance(table, dict):
            return table
        items = {}
        for key, item in table.items():
            fields = {short_for: item} if isinstance(item, str | None) else item
            if isinstance(fields, dict):
                default = name(key.replace("-", " ")) if key == slug(key) else key
                given = {slug(field): value for field, value in fields.items() if value is not None}
                fields = {"name": default, **given, "id": slug(key)}
            items[_not_empty(slug(key))] = fields
        return items

    return BeforeValidator(identify)


def _scalar_or(other: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [SCALAR, other]})


_ONE = WithJsonSchema(SCALAR)
_LIST = {"type": "array", "items": SCALAR}
_TABLE = {"type": "object", "additionalProperties": SCALAR}

Text = Annotated[str, _ONE]
Name = Annotated[str, Field(max_length=200), _ONE]
Label = Annotated[str, Field(max_length=40), _ONE]
Id = Annotated[str, AfterValidator(slug), AfterValidator(_not_empty), _ONE]
Mark = Annotated[str, AfterValidator(formula.mark), AfterValidator(_not_empty), _ONE]
Colour = Annotated[str, AfterValidator(read_colour)]
Exact = Annotated[Number, PlainValidator(lambda value: read_number(_text(value))), _ONE]
Condition = Annotated[Formula, PlainValidator(lambda value: formula.parse(_text(value))), _ONE]
Amount = Annotated[Formula | str | None, PlainValidator(_amount), _ONE]
Quantity = Annotated[Formula | Number, PlainValidator(_quantity), _ONE]
Several = Annotated[tuple[T, ...], BeforeValidator(_listed), _scalar_or(_LIST)]
Steps = Annotated[tuple[T, ...], BeforeValidator(_listed)]
Rules = Several[Annotated[RuleUse, PlainValidator(_rule_use)]]
Amounts = Annotated[
    dict[str, Amount], BeforeValidator(_by_id), WithJsonSchema({"anyOf": [_TABLE, _LIST]})
]
Price = Annotated[dict[str, Quantity], BeforeValidator(_priced), _scalar_or(_TABLE)]


class Named(Strict):
    id: SkipJsonSchema[str] = ""
    name: Name = ""
    aliases: Several[Name] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.id, self.name, *self.aliases)
