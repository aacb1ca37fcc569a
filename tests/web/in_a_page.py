"""The builder as the app sets it up, but in this Python and with no browser."""

import html
import json
import re
from dataclasses import replace
from pathlib import Path

from builder.app.downloads import DIRECT
from builder.app.folder_store import FolderStore
from builder.app.library import Library
from builder.app.opener import Opener
from builder.browser import forces
from builder.desktop.host import DESKTOP
from builder.web.flask_app import create_app

APP = "https://club.example/muster/"


def client_of(folder="lists"):
    Path(folder).mkdir(exist_ok=True)
    network = DIRECT._replace(is_a_web_page=True)
    host = replace(DESKTOP, print_sheet=None, network=network, is_in_a_browser=True)
    app = create_app(FolderStore(Path(folder)), host, lambda: Opener(Library()), app_url=APP)
    app.register_blueprint(forces.routes)
    return app.test_client()


def added(client, source, url="/games/add", **fields):
    """The last step."""
    return json.loads(client.post(url, data={"source": source, **fields}).text.splitlines()[-1])


def link_to(client, name):
    page = client.get(f"/lists/{name}/share").text
    return html.unescape(re.search('id="link" readonly value="(.*?)"', page)[1])


def visit(client, link):
    return client.post("/visit", data={"code": link.partition("#")[2]}, follow_redirects=True)
