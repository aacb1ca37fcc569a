"""With the host really stopped, since a browser's own switch can spare its worker."""

from playwright.sync_api import expect

from tests.phone.table import SOLDIERS, cards_of, saved_for_offline, scan

PAIR = SOLDIERS + "[{name: Ann, weapon: M4A1}, {name: Bo, weapon: RPK}]"
KEPT = """async (count) => {
  const cache = await caches.open((await caches.keys())[0]);
  for (let tries = 0; tries < 400 && (await cache.keys()).length < count; tries += 1) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


def test_after_one_visit_a_reload_and_other_cards_open(host, publish, phone):
    ann, bo = cards_of(publish(PAIR))
    theirs = publish(PAIR.replace("Section", "Raiders"), name="b.yaml")
    scan(phone, ann).get_by_label("Casualty").check()
    saved_for_offline(phone)
    phone.evaluate(KEPT, 5)  # the index, and each force with its odds
    host.stop()
    phone.context.set_offline(True)
    phone.reload()
    expect(phone.get_by_label("Ann: Casualty")).to_be_checked()
    other = phone.context.new_page()
    expect(scan(other, bo.replace("#", "?from=camera#"))).to_contain_text("RPK")
    other.goto(theirs)
    other.get_by_role("link", name="Odds").click()
    expect(other.locator("#the-odds")).to_contain_text("Against Section")
    other.goto(f"{host.url}abcdef.html")
    expect(other.get_by_text("has not been saved on this phone")).to_be_visible()


def test_a_slow_host_is_not_waited_for_and_its_answer_is_taken_up_late(host, publish, phone):
    phone.goto(publish(PAIR))
    saved_for_offline(phone)
    host.has_signal.clear()
    publish(PAIR.replace("Section", "Patrol"))
    phone.reload()
    expect(phone.locator("h1")).to_have_text("Section")
    host.has_signal.set()
    expect(phone.locator("h1")).to_have_text("Patrol")


def test_a_republished_force_is_picked_up_when_the_signal_is_back(host, publish, phone):
    phone.goto(publish(PAIR))
    phone.get_by_label("Bo: Activated").check()
    saved_for_offline(phone)
    host.stop()
    phone.context.set_offline(True)
    publish(PAIR.replace("Ann", "Anna"))
    phone.reload()
    expect(phone.get_by_label("Ann: Activated")).to_be_visible()
    host.start()
    phone.context.set_offline(False)
    expect(phone.get_by_label("Anna: Activated")).to_be_visible()
    expect(phone.get_by_label("Bo: Activated")).to_be_checked()
    host.stop()
    phone.reload()
    expect(phone.get_by_label("Anna: Activated")).to_be_visible()


def test_where_no_worker_is_allowed_the_page_says_so_and_plays(publish, phone):
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.goto(publish(PAIR))
    expect(phone.locator("#offline")).to_contain_text("keep it open")
    phone.context.set_offline(True)
    phone.get_by_text("Next round").click()
    expect(phone.locator("#round")).to_have_text("2")
