"""A window with no browser: it sends what the page's script would, from the page that it saw."""

import secrets
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(html)
        self.by_id = {each["id"]: each for each in self.elements if "id" in each}
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append(dict(attributes))

    def handle_data(self, data):
        self.words.append(data)


class Window:
    def __init__(self, client, name="a.yaml", at="0"):
        self.client, self.url = client, f"/lists/{name}"
        self.page = Page(client.get(f"{self.url}?at={at}").text)

    def __getitem__(self, id_):
        return self.page.by_id[id_]

    def send(self, **fields):
        about = {key: self["workbench"][f"data-{key}"] for key in ("version", "list", "at", "unit")}
        known = {"version": about["version"], "list": about["list"], "id": secrets.token_hex(4)}
        known["show"] = f"{about['at']}@{about['unit']}"
        answer = self.client.post(self.url, data=known | fields)
        if "workbench" in (page := Page(answer.text)).by_id:
            self.page = page
        return answer.status_code

    def use(self, control, value=None, **more):
        control = self[control] if isinstance(control, str) else control
        fields = {key: control.get(f"data-{key}", "") for key in ("edit", "key", "unit", "label")}
        value = control.get("value", "") if value is None else value
        return self.send(**fields, value=value, was=control.get("data-held", ""), **more)

    def fixes(self):
        return {e["data-label"]: e for e in self.page.elements if e.get("data-edit") == "fix"}
