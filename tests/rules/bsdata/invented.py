"""Short ways to write a tiny community game. An entry's id is its name as a slug."""

import json
from pathlib import Path
from textwrap import dedent
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from builder.app.library import Library
from builder.app.opener import Opener
from builder.model.words import slug
from tests.support import save

STATS = ("M", "A", "D", "Save", "Traits")
HEADING = "name: Dawn Raid\ngame: Harbour Wars\n"


def part(container, **values):
    """Something that goes into that container of whatever it is given to."""
    return container, values


def element(container, parts, **values):
    for inner, each in parts:
        values.setdefault(inner, []).append(each)
    return part(container, **values)


def entry(name, *parts, type="upgrade", cost=0, **values):
    costs = [part("costs", name="pts", typeId="pts", value=cost)] if cost else []
    values = {"id": slug(name), "name": name, "type": type, **values}
    return element("selectionEntries", [*costs, *parts], **values)


def unit(name, *parts, **values):
    return entry(name, *parts, type="unit", **values)


def model(name, *parts, **values):
    return entry(name, *parts, type="model", **values)


def group(name, *parts, **values):
    return element("selectionEntryGroups", parts, **{"id": slug(name), "name": name, **values})


def force(name, *parts, **values):
    return element("forceEntries", parts, **{"id": slug(name), "name": name, **values})


def category(name, *parts):
    return element("categoryEntries", parts, id=slug(name), name=name)


def shared(thing):
    container, values = thing
    return f"shared{container[0].upper()}{container[1:]}", values


def link(target, *parts, container="entryLinks", **values):
    return element(container, parts, **{"id": f"to-{target}", "targetId": target, **values})


def keyword(id_, *parts, **values):
    return link(id_, *parts, container="categoryLinks", **values)


def bound(type, value, scope="parent", **values):
    defaults = {"id": f"{type}-1", "field": "selections", "shared": True}
    return part(
        "constraints", **{**defaults, "type": type, "value": value, "scope": scope, **values}
    )


def least(value, scope="parent", **values):
    return bound("min", value, scope, **values)


def most(value, scope="parent", **values):
    return bound("max", value, scope, **values)


def when(type, value, child, scope="force", container="conditions", parts=(), **values):
    values = {"field": "selections", "includeChildSelections": True, **values}
    return element(container, parts, type=type, value=value, childId=child, scope=scope, **values)


def has(child, scope="force"):
    return when("atLeast", 1, child, scope)


def lacks(child, scope="force"):
    return when("lessThan", 1, child, scope)


def all_of(type, *parts, **values):
    return element("conditionGroups", parts, type=type, **values)


def for_each(child, scope="self", value=1, repeats=1, **values):
    values = {"field": "selections", "includeChildSelections": True, **values}
    return part("repeats", childId=child, scope=scope, value=value, repeats=repeats, **values)


def modifier(type, field, value, *parts, **values):
    return element("modifiers", parts, type=type, field=field, value=value, **values)


def hidden_if(*parts):
    return modifier("set", "hidden", True, *parts)


def profile(name, *parts, kind="Fighter", **stats):
    line = [
        part("characteristics", name=s, typeId=s, **{"$text": text}) for s, text in stats.items()
    ]
    values = {"id": f"{slug(name)}-line", "name": name, "typeId": slug(kind), "typeName": kind}
    return element("profiles", [*line, *parts], **values)


def rule(name, text, *parts):
    return element("rules", parts, id=f"{slug(name)}-rule", name=name, description=text)


def system(*parts, **values):
    stats = [part("characteristicTypes", id=name, name=name) for name in STATS]
    standard = [
        part("costTypes", id="pts", name="pts", defaultCostLimit=values.pop("limit", -1)),
        element("profileTypes", stats, id="fighter", name="Fighter"),
    ]
    has_force = any(container == "forceEntries" for container, _ in parts)
    forces = [] if has_force else [force("Crew")]
    values = {"id": "hw", "name": "Harbour Wars", "battleScribeVersion": "2.03", **values}
    return dict([element("gameSystem", [*standard, *forces, *parts], **values)])


def catalogue(name, *parts, **values):
    values = {"id": slug(name), "name": name, "gameSystemId": "hw", "library": False, **values}
    return dict([element("catalogue", parts, **values)])


def changed(file, **changes):
    """A copy in which each thing of those ids has those values or, with None, has gone."""

    def copy(value):
        if isinstance(value, list):
            return [copy(each) for each in value if changes.get(each.get("id"), {}) is not None]
        if isinstance(value, dict):
            inside = {key: copy(each) for key, each in value.items()}
            return inside | changes.get(value.get("id"), {})
        return value

    return copy(file)


def as_json(file):
    return json.dumps(file, indent=1).encode()


def as_xml(file):
    ((tag, values),) = file.items()
    root = Element(tag, xmlns=f"http://www.battlescribe.net/schema/{tag}Schema")
    _fill(root, values)
    indent(root)
    return tostring(root, "utf-8", xml_declaration=True)


def _fill(node, values):
    for key, value in values.items():
        if isinstance(value, list):
            name = key.removeprefix("shared")
            name = name[:-3] + "y" if name.endswith("ies") else name[:-1]
            holder = SubElement(node, key)
            for each in value:
                _fill(SubElement(holder, name[0].lower() + name[1:]), each)
        elif key == "$text":
            node.text = value
        elif key == "description":
            SubElement(node, key).text = value
        else:
            node.set(key, str(value).lower() if isinstance(value, bool) else str(value))


def files_of(*files, spell=as_xml):
    """By the names that they would have."""
    named = {}
    for file in files:
        ((tag, values),) = file.items()
        suffix = ".json" if spell is as_json else ".gst" if tag == "gameSystem" else ".cat"
        named[values["name"] + suffix] = spell(file)
    return named


def install(*files, folder="data", spell=as_xml):
    for name, data in files_of(*files, spell=spell).items():
        save(data, f"{folder}/{name}")


def game(*parts, rules=()):
    """One faction of these parts, in a system of those `rules`."""
    install(system(*rules), catalogue("Dockers", *parts))


def opened(text, name="list.yaml"):
    return Opener(Library([Path("data")])).open(save(HEADING + dedent(text).lstrip("\n"), name))


def checked(text):
    return opened(text).force


def said(force):
    return [finding.message for finding in force.findings]


def stat_of(force, name, of=""):
    """That stat, in the first stat line of that name that has it."""
    lines = [(u.name, u.stats) for u in force.units]
    lines += [(p.name, p.stats) for u in force.units for p in u.profiles]
    return next(s for owner, stats in lines if of in owner for s in stats if s.id == name)


# A whole small game, for the tests that need a little of everything.
SYSTEM = system(
    category("Hero"),
    category("Troops"),
    category("Boss", least(1, "roster", includeChildSelections=True)),
    force("Crew", keyword("hero"), keyword("troops")),
    shared(entry("Boss Hat", keyword("boss"), most(1))),
)
DOCKERS = catalogue(
    "Port - Dockers",
    entry("Guild", least(1), most(1), group("Guilds", most(1), entry("Salt"), entry("Tar"))),
    model(
        "Foreman",
        keyword("hero", primary=True),
        profile("Foreman", M='5"', A="2", Save="4+"),
        link("boss-hat"),
        entry(
            "Sea Boots",
            hidden_if(lacks("salt")),
            modifier("increment", "M", 2, scope="parent", affects="self.profiles.Fighter"),
            cost=15,
        ),
        rule("Loud", "A Gang within 6 inches hears him."),
        cost=40,
    ),
    unit(
        "Gang",
        keyword("troops", primary=True),
        most(2, "roster"),
        profile("Gang", M='5"', A="1", Save="6+"),
        group(
            "Hands",
            least(3),
            most(6),
            model(
                "Docker",
                group(
                    "Arms",
                    least(1),
                    most(1),
                    entry("Hook", profile("Hook", kind="Weapon", A="1", D="D3", Traits="-")),
                    entry("Maul", cost=2),
                    defaultSelectionEntryId="hook",
                ),
                entry("Cap", least(1), most(1)),
                cost=10,
            ),
            model("Lookout", most(1), cost=12),
            defaultSelectionEntryId="docker",
        ),
    ),
)
# 40 + 15, 4 × (10 + 2) + 12, and 3 × 10.
RAID = """
    limit: 150
    units:
      - {type: Guild, with: [Salt]}
      - {type: Foreman, name: Big Ann, joins: Night Shift, with: [Boss Hat, Sea Boots]}
      - type: Gang
        name: Night Shift
        notes: They owe her money.
        with: [{type: Docker, count: 4, with: [Maul]}, Lookout]
      - Gang
"""


# The same, for building: a setting that must be chosen, a leader, forces in forces, and allies.
FLEET_SYSTEM = system(
    category("Setup"),
    category("Hero"),
    category("Troops"),
    category("Boss", least(1, "roster", includeChildSelections=True)),
    force(
        "Crew",
        keyword("setup"),
        keyword("hero", most(2)),
        keyword("troops"),
        force("Boat", keyword("troops"), most(2, field="forces")),
    ),
    shared(entry("Boss Hat", keyword("boss"), most(1))),
)
FLEET = changed(
    DOCKERS,
    guild={"categoryLinks": [keyword("setup", primary=True)[1]]},
    guilds={"constraints": [least(1)[1], most(1)[1]]},
    foreman={"rules": [rule("Leader", "He can join a Gang.")[1]]},
)
SMUGGLERS = catalogue(
    "Port - Smugglers",
    model("Runner", keyword("troops", primary=True), profile("Runner", M='8"'), cost=25),
)
