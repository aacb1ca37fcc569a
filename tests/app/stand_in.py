"""A stand-in for GitHub on loopback, which answers as GitHub's documentation says that it does."""

import hashlib
import io
import json
import zipfile
from contextlib import contextmanager

from werkzeug import Request, Response
from werkzeug.utils import redirect

from tests.rules.bsdata.invented import files_of
from tests.support import serving

REPO = "harbour/wars"


def zip_of(*files, folder="wars-main", comment=""):
    return _zipped(files_of(*files), folder, comment)


def _zipped(named, folder, comment):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in named.items():
            archive.writestr(zipfile.ZipInfo(f"{folder}/{name}", (2026, 3, 4, 0, 0, 0)), data)
        archive.comment = comment.encode()
    return packed.getvalue()


class GitHub:
    def __init__(self):
        self.url = ""
        self.commits = {}  # by repository, the newest first
        self.archives = {}
        self.moved = {}
        self.instead = {}  # answers, by how a path begins
        self.files = {}  # by commit, and then by path
        self.asked = []
        self.sent_whole = []  # the paths of files

    def push(self, *files, repo=REPO, day="2026-05-01"):
        return self.push_files(files_of(*files), repo, day)

    def push_files(self, named, repo=REPO, day="2026-05-01"):
        sha = hashlib.sha1(repr((named, day)).encode()).hexdigest()
        commit = {"sha": sha, "commit": {"committer": {"date": f"{day}T18:30:00Z"}}}
        self.commits.setdefault(repo, []).insert(0, commit)
        self.files[sha] = named
        self.archives[sha] = _zipped(named, f"wars-{sha}", sha)
        return sha

    @Request.application
    def __call__(self, request):
        self.asked.append(request.path)
        for start, answer in self.instead.items():
            if request.path.startswith(start):
                return answer
        match request.path.strip("/").split("/"):
            case ["api", "repos", owner, name, "commits"] if f"{owner}/{name}" in self.moved:
                return redirect(f"/api/repos/{self.moved[f'{owner}/{name}']}/commits", 301)
            case ["api", "repos", owner, name, "commits"] if f"{owner}/{name}" in self.commits:
                return self._newest(f"{owner}/{name}", request.args.get("sha", ""))
            case ["api", "repos", _, _, "git", "trees", sha] if sha in self.files:
                sizes = {"README.md": 20} | {p: len(d) for p, d in self.files[sha].items()}
                tree = [{"path": p, "type": "blob", "size": size} for p, size in sizes.items()]
                return Response(json.dumps({"tree": tree, "truncated": False}))
            case ["raw", _, _, sha, *parts] if "/".join(parts) in self.files.get(sha, {}):
                data = self.files[sha]["/".join(parts)]
                self.sent_whole += [] if request.range else ["/".join(parts)]
                return Response(data).make_conditional(request, True, len(data))
            case ["codeload", _, _, "zip", sha] if sha in self.archives:
                return Response(self.archives[sha], mimetype="application/zip")
        return Response('{"message": "Not Found"}', 404)

    def _newest(self, repo, ref):
        found = [each for each in self.commits[repo] if each["sha"].startswith(ref)][:1]
        pages = [c | {"html_url": f"https://github.com/{repo}/commit/{c['sha']}"} for c in found]
        return Response(json.dumps(pages)) if found else Response('{"message": "Not Found"}', 404)


@contextmanager
def standing_in(monkeypatch):
    github = GitHub()
    with serving(github) as github.url:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("builder.app.github.API", f"{github.url}api")
        monkeypatch.setattr("builder.app.github.ARCHIVES", f"{github.url}codeload")
        monkeypatch.setattr("builder.app.github.FILES", f"{github.url}raw")
        yield github
