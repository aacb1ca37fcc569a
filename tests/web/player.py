"""What a player does in a real browser."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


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
