"""JSON Schemas, so that an editor can complete and check catalogs and lists."""

from typing import Any

from builder.documents.army_list import FORMAT
from builder.model.layout_options import Layout
from builder.rules.fields import SCALAR, Named
from builder.rules.native.catalog.catalog import Catalog
from builder.rules.native.catalog.definitions import SlotDef
from builder.rules.unfielded import FIELDED

Schema = dict[str, Any]
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_NAMES = {"type": "array", "items": SCALAR}
_STEPS = ("modifiers", "hit", "kill", "save", "damage-save", "on-critical")


def catalog_schema() -> Schema:
    schema = Catalog.model_json_schema()
    for model in (schema, *schema["$defs"].values()):
        for key, field in model.get("properties", {}).items():
            model["properties"][key] = _with_short_forms(key, field)
    # A house catalog gives only what it changes.
    for model in schema["$defs"].values():
        model.pop("required", None)
    return _DIALECT | schema | {"required": ["id", "name"]}


def _with_short_forms(key: str, field: Schema) -> Schema:
    """The models describe the long forms. Their validators also take these."""
    item = field.get("additionalProperties")
    if isinstance(item, dict) and "$ref" in item:
        return {
            "anyOf": [
                {**field, "additionalProperties": {"anyOf": [item, SCALAR]}},
                _NAMES,
                SCALAR,
            ]
        }
    if key in _STEPS:
        return {"anyOf": [field, field.get("anyOf", [field])[0]["items"]]}
    return field


def list_schema(catalog: Catalog) -> Schema:
    slots = {slot.id: _slot(slot) for slot in catalog.slots.values()}
    entered = {stat.id: SCALAR for stat in catalog.stats.values() if stat.entered}
    stats = _object(entered)
    units = {"type": ["array", "null"], "items": {"$ref": "#/$defs/entry"}}
    defaults = _object({**entered, **slots, "stats": stats})
    types = _names(list(catalog.types.values()))
    type_ = {"anyOf": [types, {"type": "string", "pattern": r"^\d+\s*[x×] "}]}
    entry = {
        "type": type_,
        FIELDED: {"type": "boolean"},
        **dict.fromkeys(("name", "id", "notes", "image"), SCALAR),
        "count": {"type": "integer", "minimum": 1},
        **{"stats": stats, "defaults": defaults, "units": units, **slots},
    }
    amount = {"type": "number", "minimum": 0}
    top = {
        "format": {"const": FORMAT},
        **dict.fromkeys(("name", "id", "player"), SCALAR),
        "game": {"enum": list(dict.fromkeys([catalog.id, catalog.name, *catalog.aliases]))},
        **({"faction": _names(list(catalog.factions.values()))} if catalog.factions else {}),
        **({"army": _object({id_: slots[id_] for id_ in catalog.army})} if catalog.army else {}),
        "limit": {"anyOf": [amount, _object(dict.fromkeys(catalog.currencies, amount))]},
        "rulings": _object({id_: {"type": "boolean"} for id_ in catalog.switches}),
        **{"print": Layout.model_json_schema(), "defaults": defaults, "units": units},
    }
    return {
        **_DIALECT,
        "title": f"A Muster list for {catalog.name}",
        **_object(top),
        "required": ["game"],
        "$defs": {"entry": {"anyOf": [type_, _object(entry)]}},
    }


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _names(items: list[Named], also: tuple[str, ...] = ()) -> Schema:
    return {"enum": list(dict.fromkeys([*(n for item in items for n in item.spellings), *also]))}


def _slot(slot: SlotDef) -> Schema:
    shorts = tuple(choice.short for choice in slot.choices.values() if choice.short)
    one = SCALAR if slot.free_text else _names(list(slot.choices.values()), (*shorts, "none"))
    return {"anyOf": [one, {"type": "array", "items": one}]}
