"""Plays one spec of the public conformance suite against the engine.

The suite describes an editor. Its clicks are played here, and every answer is the engine's.
"""

import json
import re
from fractions import Fraction

from ruamel.yaml import YAML

from builder.exchange.roster_file import read_roster_file
from builder.exchange.roster_selections import saved_roster
from builder.model.findings import Place
from builder.rules.bsdata.data.elements import flag, listed, name_of
from builder.rules.bsdata.data.entries import GROUP, Child
from builder.rules.bsdata.data.files import DataFile
from builder.rules.bsdata.data.systems import Repository, systems_in
from builder.rules.bsdata.engine.army import Army, Label
from builder.rules.bsdata.engine.breaches import breaches_of
from builder.rules.bsdata.engine.defaults import Defaults
from builder.rules.bsdata.engine.hiding import is_hidden
from builder.rules.bsdata.engine.looks import info_of, shown_name, text_of
from builder.rules.bsdata.engine.menus import in_menu_order
from builder.rules.bsdata.engine.taking import add_force, remove, settle, take
from builder.rules.bsdata.engine.totals import costs_of, overspent, total_of
from builder.rules.bsdata.rosters.reading import army_of_roster
from builder.rules.bsdata.rosters.writing import roster_xml

HERE = Place("spec")
# Where engines differ Muster follows New Recruit, unless the suite says that it is at fault.
NOT_TO_FOLLOW = {"newrecruit-bug", "newrecruit-missing-feature"}
# These are held to the suite's own expectation, and not to its note of what New Recruit does.
NEW_RECRUIT_ALONE = {
    "category-uncategorized-fallback": "It makes up a keyword for a unit that has none.",
    "modifier-category-remove": "It makes up a keyword for a unit that has none.",
    "constraint-forces-field-min-error": "It goes on asking for two forces when there are two.",
    "ordering-categories": "It leaves its own placeholder out of a count of categories.",
    "protocol-kitchen-sink": "It loses a force's notes and publications.",
    "customization-force": "It loses a force's notes.",
}
# An editor's heading for the units that have no role.
PLACEHOLDER = {"name": "Uncategorised", "entryId": "(No Category)", "primary": False}
PLACEHOLDER |= {"profiles": [], "rules": []}


def load(path):
    return YAML(typ="safe").load(path)


def system_of(setup):
    system = {"id": "system", "name": "System", **setup["gameSystem"]}
    files = [{"gameSystem": system}]
    for number, catalogue in enumerate(setup["catalogues"]):
        named = {"id": f"cat-{number + 1}", "name": "Catalogue", **catalogue}
        files.append({"catalogue": {**named, "gameSystemId": system["id"]}})
    texts = [json.dumps(each).encode() for each in files]
    data = [DataFile("spec.json", (), lambda size, t=text: t[:size], int) for text in texts]
    return systems_in(Repository("spec", data))[0][0]


class EditorsDefaults(Defaults):
    """An editor also adds what the whole army needs, which a list must name for itself."""

    def is_ours_to_meet(self, tally):
        is_wide = tally.pick.is_top and tally.scope is tally.pick.army
        return (tally.counts_selections and is_wide) or super().is_ours_to_meet(tally)


class Editor:
    def __init__(self, spec):
        self.spec, self.system, self.name = spec, system_of(spec["setup"]), spec["id"]
        is_at_fault = NOT_TO_FOLLOW & set(spec.get("tags", ())) or self.name in NEW_RECRUIT_ALONE
        self.follows_new_recruit = not is_at_fault
        self.book = self.system.book(next(iter(self.system.factions), None))
        self.types = self.book.cost_types
        limits = {t.id: t.default_limit for t in self.types.values() if t.default_limit >= 0}
        self.army, self.results, self.category_labels = Army(HERE, limits), {}, {}

    def play(self):
        is_ahead = False  # of New Recruit, by a step that it cannot take
        for step in self.spec["steps"]:
            if "action" in step:
                is_ahead = "newrecruit" in step.get("skipEngines", ())
                step = self.as_followed(step)
                action = re.sub("[A-Z]", lambda c: f"_{c[0].lower()}", step["action"])
                self.results[step.get("id")] = getattr(self, action)(step)
                settle(self.army)
            elif "expectedState" in step:
                expected = step["expectedState"]
                self.check(self.as_followed(expected | {"engines": {}} if is_ahead else expected))

    def as_followed(self, data):
        override = data.get("engines", {}).get("newrecruit", {}) if self.follows_new_recruit else {}
        error_keys = {"errors", "errorsContain", "errorCount"}
        replaced = error_keys if error_keys & set(override) else ()
        return {k: v for k, v in data.items() if k not in ("engines", *replaced)} | override

    def named(self, reference):
        step, what, *entry = reference.strip("${} ").split(".")[1:]
        pick = self.results[step]
        if what == "selections":
            return next(each for each in pick.inside() if entry[0] in each.entry.ids)
        return pick

    def with_defaults(self, pick):
        settle(self.army)
        EditorsDefaults().fill_in(pick)
        return pick

    def add_force(self, step):
        id_ = step.get("catalogueId")
        book = self.system.book(self.system.catalogue(id_)) if id_ else self.book
        child = next(each for each in book.forces if each.entry.id == step["forceEntryId"])
        return self.with_defaults(add_force(self.army, child))

    def add_child_force(self, step):
        parent = self.named(step["forceId"])
        child = next(c for c in parent.entry.forces if c.entry.id == step["forceEntryId"])
        if id_ := step.get("catalogueId"):
            child = child.under(self.system.book(self.system.catalogue(id_)))
        return self.with_defaults(add_force(parent, child))

    def remove_force(self, step):
        remove(self.named(step["forceId"]))

    def select_entry(self, step):
        return self.select(self.named(step["forceId"]), step["entryId"])

    def select_child_entry(self, step):
        return self.select(self.named(step["selectionId"]), step["entryId"])

    def select(self, owner, id_):
        offers = [owner.offer_at(route) for route in owner.entry.routes]
        offer = next(each for each in offers if id_ in (each.ref, *each.entry.ids))
        same = [each for each in owner.members if each.is_of(offer)]
        if same and not owner.is_force and is_counted(offer.entry):
            same[0].set_amount(same[0].amount + 1)
            return same[0]
        return self.with_defaults(take(offer))

    def deselect_selection(self, step):
        pick = self.named(step["selectionId"])
        pick.set_amount(pick.amount - 1) if pick.amount > 1 else remove(pick)

    def set_selection_count(self, step):
        pick = self.named(step["selectionId"])
        pick.set_amount(step["count"]) if step["count"] else remove(pick)

    def duplicate_selection(self, step):
        pick = self.named(step["selectionId"])
        return copied(pick, pick.owner)

    def duplicate_force(self, step):
        force = self.named(step["forceId"])
        return copied(force, force.parent or self.army)

    def set_cost_limit(self, step):
        self.army.limits[step["costTypeId"]] = Fraction(str(step["value"]))
        self.army.changed()

    def set_customization(self, step):
        label = Label(HERE, step.get("customName", ""), step.get("customNotes", ""))
        pick = self.named(step.get("selectionId") or step["forceId"])
        if "categoryEntryId" in step:
            self.category_labels[pick, step["categoryEntryId"]] = label
        else:
            pick.label = label

    def reload(self, step):
        self.load_roster({"content": roster_xml(self.army, self.system, self.name).decode()})

    def load_roster(self, step):
        saved = saved_roster(read_roster_file(step["content"].encode(), "spec.ros"), "spec.ros")
        self.name = saved.army.name
        self.army, _ = army_of_roster(saved.army, self.system, self.army.limits, "spec.ros")

    def check(self, expected):
        errors = self.errors()
        wanted = expected.get("errors") or expected.get("errorsContain") or []
        for error in wanted:
            owner = error["on"].partition(" ")[2]
            assert error["from"] in errors, (error, errors)
            assert not owner or owner in errors[error["from"]][1], (error, errors)
        if "errorCount" in expected:
            assert len({id(each) for each in errors.values()}) == expected["errorCount"], errors
        elif "errorsContain" not in expected:
            # Muster reports a broken rule once, where other builders flag each copy of a unit.
            said = {id(errors[error["from"]]) for error in wanted}
            assert said == {id(each) for each in errors.values()}, errors
        state = {k: v for k, v in expected.items() if not k.startswith("error")}
        compare(state, self.state(), "roster")

    def errors(self):
        """By each name that the suite may give to its rule: what it is, and whom it concerns."""
        found, errors = breaches_of(self.army), {}

        def note(pick, rule):
            around = {id_ for each in pick.lineage() for id_ in (*each.ids, each.primary)}
            around |= {link.get("targetId") for link in pick.entry.category_links}
            error = errors.get(f"{pick.entry.target_id}/{rule}") or (rule, set())
            error[1].update(around)
            errors.update({f"{id_}/{rule}": error for id_ in pick.entry.ids})

        for tally in found.limits:
            note(tally.pick, tally.constraint.id)
        for barred in found.barred:
            note(barred.pick, "hidden")
        for pick in found.misplaced:
            note(pick, "misplaced")
        for cost_type in overspent(self.army):
            errors[f"costLimits/{cost_type}"] = (cost_type, set())
        if self.army.cost_loops:
            errors["costs/loop"] = ("loop", set())
        return errors

    def state(self):
        total = total_of(self.army.everything())
        limits = [self.cost(id_, limit) for id_, limit in self.army.limits.items()]
        return {
            "name": self.name,
            "gameSystemId": self.system.id,
            "gameSystemName": self.system.name,
            "forces": self.in_order(self.army.forces),
            "forceCount": len(self.army.forces),
            "costs": [self.cost(id_, total.get(id_, 0)) for id_ in self.types],
            "costCount": len(self.types),
            "costLimits": limits,
            "costLimitCount": len(limits),
        }

    def cost(self, id_, value):
        kind = self.types.get(id_)
        name, hidden = (kind.name, kind.hidden) if kind else (id_, False)
        return {"typeId": id_, "name": name, "hidden": hidden, "value": value}

    def in_order(self, picks):
        """New Recruit sorts by an entry's own name, and BattleScribe by the one that it shows."""
        name = (lambda pick: pick.entry.name) if self.follows_new_recruit else shown_name
        ordered = in_menu_order(picks, name)
        return [self.force(each) if each.is_force else self.selection(each) for each in ordered]

    def force(self, force):
        book = force.entry.book
        categories = [PLACEHOLDER]
        for id_, category in force.entry.categories.items():
            label = self.category_labels.get((force, id_))
            shown = self.common(force.offer(Child(category))) | customised(label)
            categories.append(shown | {"entryId": id_, "primary": False})
        publications = [
            each for root in book.roots_of_files for each in listed(root, "publications")
        ]
        return self.common(force) | {
            "catalogueId": book.id,
            "catalogueName": book.name,
            "selections": self.in_order(force.members),
            "selectionCount": len(force.members),
            "childForces": list(map(self.force, sorted(force.forces, key=as_defined))),
            "childForceCount": len(force.forces),
            "categories": categories,
            "categoryCount": len(categories),
            "availableEntryCount": sum(len(route) == 1 for route in force.entry.routes),
            "publications": [
                {"id": each.get("id"), "name": name_of(each)} for each in publications
            ],
        }

    def selection(self, pick):
        book, costs, group = pick.entry.book, costs_of(pick), next(pick.groups(), None)
        categories = [
            self.category(pick, id_) | {"entryId": id_, "primary": id_ == pick.primary}
            for id_ in sorted(pick.categories, key=book.name_of)
        ]
        return self.common(pick) | {
            "type": pick.entry.kind,
            "number": pick.number,
            "entryGroupId": group and group.ref,
            "costs": [self.cost(id_, costs.get(id_, 0)) for id_ in {**self.types, **costs}],
            "categories": categories,
            "children": self.in_order(pick.members),
            "childCount": len(pick.members),
        }

    def category(self, pick, id_):
        entry = pick.entry.categories.get(id_) or pick.entry.book.category(id_)
        return self.common(pick.force.offer(Child(entry))) if entry else {"name": ""}

    def common(self, pick):
        infos, publication = info_of(pick), pick.entry.get("publicationId")
        return customised(pick.label) | {
            "name": shown_name(pick),
            "entryId": pick.ref,
            "hidden": is_hidden(pick),
            "page": text_of(pick, "page", pick.entry.get("page")),
            "publicationId": publication,
            "publicationName": pick.entry.book.name_of(publication),
            "profiles": [described(info) for info in infos if info.is_profile],
            "rules": [described(info) for info in infos if not info.is_profile],
        }


def as_defined(force):
    return [child.entry.id for child in force.parent.entry.forces].index(force.entry.id)


def described(info):
    stats = [{"name": c.name, "typeId": c.type_id, "value": c.text} for c in info.characteristics]
    return {
        "name": info.name,
        "typeId": info.type_id,
        "typeName": info.type_name,
        "characteristics": stats,
        "description": info.description,
        "page": info.source.target.get("page"),
        "publicationId": info.source.target.get("publicationId"),
    }


def customised(label):
    return {"customName": label and label.name, "customNotes": label and label.notes}


def is_counted(entry):
    """An editor keeps one selection with a number where all inside it is collective."""
    inside = (child.entry for child in entry.options)
    return all((is_collective(each) or each.kind == GROUP) and is_counted(each) for each in inside)


def is_collective(entry):
    return any(flag(element, "collective") for element in entry.chain)


def copied(pick, home):
    if pick.is_force:
        copy = add_force(home, pick.child, pick.label)
    else:
        copy = take(home.offer_at(pick.route), pick.amount, pick.label)
    for each in (*pick.members, *pick.forces):
        copied(each, copy)
    return copy


def compare(expected, actual, where):
    """Every key that is expected, and every list at its full length, except lists of costs."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            compare(value, actual[key], f"{where}.{key}")
    elif isinstance(expected, list) and where.endswith(("costs", "costLimits")):
        for cost in expected:
            key = "typeId" if "typeId" in cost else "name"
            compare(cost, next(each for each in actual if each[key] == cost[key]), where)
    elif isinstance(expected, list):
        if where.endswith(("profiles", "rules")) and all("name" in each for each in expected):
            # No two builders give these in the same order.
            expected, actual = (sorted(x, key=lambda e: e["name"]) for x in (expected, actual))
        assert len(expected) == len(actual), (where, expected, [a.get("name") for a in actual])
        for index, (one, other) in enumerate(zip(expected, actual, strict=True)):
            compare(one, other, f"{where}[{index}]")
    elif isinstance(actual, int | Fraction) and not isinstance(actual, bool):
        # Other builders add up in doubles, so the suite has 0.30000000000000004 for 0.3.
        assert abs(Fraction(str(expected)) - actual) < 1e-12, (where, expected, actual)
    else:
        spelled = str(expected or "").replace("Uncategorized", "Uncategorised")
        assert spelled == str(actual or ""), (where, expected, actual)
