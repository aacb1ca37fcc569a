"""Uses a community list's Form and Picker as a player would, with no page between."""

from dataclasses import replace

from builder.documents.list_file import ListFile
from builder.documents.terms import NO_TERMS
from builder.model.edits import WHOLE_LIST, Action
from builder.model.form import Counter, Group, Option, Row


class Builder:
    def __init__(self, library, text):
        self.library = library
        self.workbook = self.reopened(text)
        self.at = WHOLE_LIST

    def reopened(self, text):
        list_file = ListFile.from_text(text, "list.yaml", "list")
        game = self.library.named(list_file.document.root.text_of("game"))
        return self.library.rules_of(game).open(game, list_file, NO_TERMS)

    @property
    def force(self):
        return self.workbook.force

    @property
    def form(self):
        return self.workbook.form(self.at)

    @property
    def picker(self):
        return self.workbook.picker(self.at)

    @property
    def total(self):
        return self.force.costs[self.force.currencies[0].id]

    def items(self, items=None):
        form = self.form
        for item in (*form.actions, *form.heading, *form.items) if items is None else items:
            yield item
            yield from self.items(item.items) if isinstance(item, Group | Row) else ()

    def item(self, label, nth=0):
        return [each for each in self.items() if each.label == label][nth]

    def recruit(self, name):
        return next(each for each in self.picker.recruits if each.option.label == name)

    def apply(self, edit):
        self.workbook = self.workbook.apply(edit)
        self.at = self.workbook.focus
        return self

    def show(self, name=None, nth=0):
        """A unit or, with no name, the list's settings."""
        units = [unit.identity for unit in self.force.walk_outline() if unit.name == name]
        self.at = units[nth] if name else WHOLE_LIST
        return self

    def add(self, *names):
        for name in names:
            self.apply(self.recruit(name).option.edit)
        return self

    def pick(self, *labels):
        for label in labels:
            item = self.item(label)
            self.apply(item.control.edit if isinstance(item, Row) else item.edit)
        return self

    def set(self, label, value):
        item = self.item(label)
        control = item.control if isinstance(item, Row) else item
        return self.apply(replace(control.edit, value=str(value)))

    def fix(self, label):
        return self.apply(
            next(f.fix for f in self.force.findings if f.fix and f.fix.label == label)
        )

    def play(self, dice):
        """One change at random. Returns its Edit, or None if there was none to make."""
        units = list(self.force.walk_outline())
        shown = [unit.identity for unit in units if not unit.is_army_wide]
        self.at = dice.choice([WHOLE_LIST, *shown, *shown])
        fixes = [finding.fix for finding in self.force.findings if finding.fix]
        roll = dice.random()
        if roll < 0.25 or not shown:
            edits = [each.option.edit for each in self.picker.recruits if not each.problem]
            edits = [each for each in edits if each.action is Action.ADD or dice.random() < 0.2]
        elif roll < 0.35 and fixes:
            edits = fixes
        else:
            edits = [edit for control in self.form.controls() for edit in _edits_of(control)]
            # Another faction has other units, so those that were chosen would be unknown.
            edits = [each for each in edits if each.key not in ("faction", "force")]
        if not edits:
            return None
        self.apply(edit := dice.choice(edits))
        return edit


def _edits_of(control):
    if isinstance(control, Option):
        return [control.edit]
    if isinstance(control, Counter):
        steps = (int(control.value) + step for step in (-1, 1))
        allowed = (n for n in steps if control.least <= n <= (control.most or n))
        return [replace(control.edit, value=str(number)) for number in allowed]
    return []


def make_up(chosen):
    """All that was chosen, whatever its order and however its models are stacked."""
    found = {}
    for each in chosen:
        for path, count in {(): each.count, **make_up(each.inside)}.items():
            found[each.name, *path] = found.get((each.name, *path), 0) + count
    return found
