"""A program that sends the browser builder one request, over the folder `lists`.

It prints the page's words and ends as a command would: with status 2 for a refusal.
"""

import json
import sys
from pathlib import Path

from flask.testing import FlaskClient

from builder.app.folder_store import FolderStore
from builder.app.opener import Opener
from builder.desktop.host import DESKTOP
from builder.web.flask_app import create_app
from tests.web.window import Page

FORM, DROPPED, LISTS = Path("form.json"), Path("dropped"), Path("lists")


def client() -> FlaskClient:
    LISTS.mkdir(exist_ok=True)
    app = create_app(FolderStore(LISTS), DESKTOP, lambda: Opener.with_catalogs(None))
    app.testing = True  # so that an exception ends the program
    return app.test_client()


def main(route: str) -> None:
    form = json.loads(FORM.read_text())
    if DROPPED.exists():
        form["file"] = [(path.open("rb"), path.name) for path in sorted(DROPPED.iterdir())]
    answer = client().post(route, data=form, follow_redirects=True)
    print(Page(answer.text).text)
    sys.exit(2 if answer.status_code >= 400 else 0)


if __name__ == "__main__":
    main(sys.argv[1])
