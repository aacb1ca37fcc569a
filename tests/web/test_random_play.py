"""Two windows on one list, used at random, against a model of what the player was promised.

The model holds what the file should say, and what each window should still be showing. It is
checked after every step, so a change that is lost, made twice or made to another unit fails there.
"""

import copy
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML

from tests.support import TRIES, save, serving
from tests.web.player import click_at_one_spot, do, pause, settled, visit
from tests.web.test_routes import app

CATALOG = """
id: toy
name: Toy
types: {Orc: {cost: 1, slots: [hat]}}
slots: {hat: {choices: [Cap, Hood, Helm]}}
"""
STEPS = 45
GONE = "no longer in the list"


class Play:
    def __init__(self, seed, windows, url):
        self.dice, self.windows, self.url = random.Random(seed), windows, url
        self.units = {f"Orc {number}": {} for number in range(4)}
        self.past, self.future, self.words, self.story = [], [], 0, []
        lines = "".join(f"  - {{type: Orc, name: {name}}}\n" for name in self.units)
        save(f"game: toy\nunits:\n{lines}", "lists/a.yaml")
        self.seen, self.unsaved = {}, {page: {} for page in windows}
        for page in windows:
            visit(page, f"{url}lists/a.yaml")
            self.looks(page)

    def looks(self, page):
        self.seen[page] = copy.deepcopy(self.units)

    def changes(self):
        self.past.append(copy.deepcopy(self.units))
        self.future.clear()

    def word(self):
        self.words += 1
        return f"word{self.words}"

    def step(self):
        page = self.dice.choice(self.windows)
        name = page.input_value("#name") if page.locator("#name").count() else None
        anywhere = [self.select, self.add, self.reload, self.travel]
        on_a_unit = [self.note] * 4 + [self.bad_count, self.wear, self.wear, self.remove]
        act = self.dice.choice(anywhere + on_a_unit if name else anywhere + [self.select] * 4)
        self.story.append((self.windows.index(page), act.__name__, name))
        act(page, name)
        self.looks(page)
        self.retries(page)
        self.looks(page)
        self.check(page)

    def retries(self, page):
        """Text for a unit that was gone is sent again by a window that sees the unit back."""
        for (name, field), (text, reason, saw) in list(self.unsaved[page].items()):
            if reason == GONE and name in self.units:
                del self.unsaved[page][name, field]
                self.arrives(page, name, field, text, saw)

    def arrives(self, page, name, field, text, saw):
        if name not in self.units:
            self.unsaved[page][name, field] = text, GONE, saw
        elif field == "count":
            self.unsaved[page][name, field] = text, "A count is a whole number", saw
        elif self.units[name].get(field) != saw:
            self.unsaved[page][name, field] = text, "changed elsewhere", saw
        else:
            self.changes()
            self.units[name][field] = text

    def check(self, page):
        saved = YAML(typ="base").load(Path("lists/a.yaml"))["units"] or []
        expected = [{"type": "Orc", "name": name, **own} for name, own in self.units.items()]
        assert saved == expected, self.story
        assert page.locator(".tree b").all_inner_texts() == list(self.units), self.story
        for window, unsaved in self.unsaved.items():
            notices = window.locator("#unsaved .notice").all_inner_texts()
            for text, reason, _ in unsaved.values():
                assert any(text in each and reason in each for each in notices), self.story

    def select(self, page, _):
        number = self.dice.randrange(len(self.seen[page]) or 1)
        do(page, f"#unit-{number}" if self.seen[page] else "#unit-")

    def add(self, page, _):
        self.select(page, None)  # so that any retries come before it
        self.retries(page)
        self.changes()
        self.units[name := self.word()] = {}
        do(page, "#add-orc", ("#name", name))
        self.past.append(None)  # the nameless Orc, which the model has no words for

    def reload(self, page, _):
        self.leave(page, self.dice.choice(["reload", "back"]))

    def leave(self, page, way):
        if way == "tab":
            page.keyboard.press("Tab")
        elif way == "reload":
            page.reload()
        elif way == "back":
            page.goto(self.url)
            page.go_back()
        settled(page)
        if way != "tab":  # it was drawn before, or while, the last letters were saved
            page.reload()
            settled(page)

    def note(self, page, name):
        text, earlier = self.word(), self.unsaved[page].pop((name, "notes"), None)
        saw = earlier[2] if earlier else self.seen[page][name].get("notes")
        page.fill("#notes", text[:2])
        page.keyboard.type(text[2:])
        self.leave(page, self.dice.choice(["tab", "tab", "reload", "back"]))
        self.arrives(page, name, "notes", text, saw)

    def bad_count(self, page, name):
        page.fill("#count", text := self.word())
        self.leave(page, self.dice.choice(["tab", "reload"]))
        self.arrives(page, name, "count", text, None)

    def wear(self, page, name):
        hat, saw = self.dice.choice(["Cap", "Hood", "Helm"]), self.seen[page][name].get("hat")
        click_at_one_spot(page, f"#pick-hat-{hat.lower()}", self.dice.choice([1, 2]), gap=60)
        settled(page)
        has = self.units.get(name, {}).get("hat")
        if name not in self.units:
            self.dismiss(page, hat, GONE)
        elif (has == hat) != (saw == hat):
            pass  # the other window did the same
        elif has not in (saw, None):
            self.dismiss(page, hat, f"changed elsewhere to “{has}”")
        else:
            self.changes()
            self.units[name].pop("hat", None)
            self.units[name] |= {} if has == hat else {"hat": hat}

    def remove(self, page, name):
        click_at_one_spot(page, "#remove", 2)
        settled(page)
        if name in self.units and self.units[name] != self.seen[page][name]:
            self.dismiss(page, "Remove", "changed elsewhere")
        elif name in self.units:
            self.changes()
            del self.units[name]
        else:
            self.dismiss(page, "Remove", GONE)

    def travel(self, page, _):
        way, taken, left = self.dice.choice(
            [("Undo", self.past, self.future)] * 2 + [("Redo", self.future, self.past)]
        )
        if taken[-1:] == [None]:
            return self.select(page, None)
        before = page.get_attribute("#workbench", "data-version")
        is_current = before in page.request.get(f"{self.url}lists/a.yaml").text()
        pause(page)
        page.click(f"#{way.lower()}", force=True)
        settled(page)
        if taken and is_current:
            left.append(self.units)
            self.units = taken.pop()
        elif taken:
            self.dismiss(page, way, "changed elsewhere")
        return None

    def dismiss(self, page, what, reason):
        notice = page.locator("#unsaved .notice", has_text=f"Not saved: {what}")
        expect(notice).to_contain_text(reason)
        pause(page)
        notice.locator("[value=discard]").click()
        settled(page)


@pytest.mark.parametrize("seed", range(max(TRIES // 15, 1)))
def test_every_change_is_in_the_file_or_on_screen_with_its_reason(windows, seed):
    save(CATALOG, "games/toy.yaml")
    with serving(app(catalogs="games")) as url:
        play = Play(seed, windows, url)
        for _ in range(STEPS):
            play.step()
