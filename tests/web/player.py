"""What a player does in a real browser."""

import re

from playwright.sync_api import expect

from tests.support import text_of


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def pause(page):
    """As though long enough had passed for the next click to be no double click."""
    page.evaluate("sessionStorage.removeItem('last click')")


def visit(page, url):
    page.goto(url)
    settled(page)


def do(page, *steps):
    """Each is something to click, or a field with the text to type in it before leaving it."""
    for step in steps:
        if isinstance(step, str):
            pause(page)
            page.click(step)
        else:
            page.fill(*step)
            page.keyboard.press("Tab")
        settled(page)


def click_at_one_spot(page, selector, times, gap=150):
    """A hand does not follow a button that moves. The gap lets the first answer arrive."""
    pause(page)
    page.locator(selector).first.scroll_into_view_if_needed()
    box = page.locator(selector).first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for number in range(1, times + 1):
        page.mouse.down(click_count=number)
        page.mouse.up(click_count=number)
        page.wait_for_timeout(gap)


def start(page, game, faction="", limit=""):
    form = page.get_by_role("form", name=game, exact=True)
    if faction:
        form.get_by_label("Faction").select_option(faction)
    if limit:
        form.get_by_label("Limit").fill(str(limit))
    form.get_by_text("Start empty").click()
    settled(page)


def choose(page, *labels):
    """Options of the unit, or of the settings, that is showing."""
    for label in labels:
        name = page.locator("b", has_text=re.compile(f"^{re.escape(label)}$"))
        pause(page)
        page.locator("#details button:visible", has=name).first.click()
        settled(page)


def add_units(page, *names):
    do(page, "#open-picker")
    for name in names:
        page.locator("#recruits").get_by_label(f"Add {name}", exact=True).first.click()
        settled(page)
    do(page, "#picker >> text=Done")


def printed(page):
    """The text of the cards, and of the sheet."""
    if not page.is_visible("#print-cards"):
        do(page, "#open-print")
    texts = []
    for button in ("#print-cards", "#print-sheet"):
        with page.context.expect_event("request", lambda request: ".pdf" in request.url) as asked:
            page.click(button)
        texts.append(text_of(page.request.get(asked.value.url, timeout=120_000).body()))
    return texts
