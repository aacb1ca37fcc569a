"""Finds a GitHub repository's newest commit, and downloads it."""

import math
import re
import time
from collections.abc import Generator, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from pydantic import AliasPath, BaseModel, Field, TypeAdapter, ValidationError

from builder.app.downloads import Declined, Progress, declined, download
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal
from builder.model.words import counted

API, ARCHIVES = "https://api.github.com", "https://codeload.github.com"

_NAME = r"(?P<name>[A-Za-z0-9][\w-]{0,38}/(?!\.\.?(?:$|[@/]))[\w.-]{1,100}?)(?:\.git)?"
_SPELLINGS = (
    re.compile(rf"{_NAME}(?:@(?P<ref>[\w./-]{{1,200}}))?", re.ASCII),
    re.compile(
        rf"(?:https?://)?(?:www\.)?github\.com/{_NAME}(?:/(?:tree|commit)/(?P<ref>[\w./-]{{1,200}}?))?/?(?:[?#].*)?",
        re.ASCII | re.IGNORECASE,
    ),
)
_BY_HAND = "Or download the repository's zip in a browser, and add that."


class Repo(NamedTuple):
    name: str  # with its owner's
    ref: str = ""  # empty for its default branch

    @classmethod
    def spelled(cls, typed: str) -> "Repo | None":
        found = next(filter(None, (each.fullmatch(typed) for each in _SPELLINGS)), None)
        return found and cls(found["name"], found["ref"] or "")

    def __str__(self) -> str:
        return f"{self.name}@{self.ref}" if self.ref else self.name


class Commit(BaseModel):
    sha: str = Field(pattern="^[0-9a-f]{40}$")
    html_url: str = ""
    time: str = Field("", validation_alias=AliasPath("commit", "committer", "date"))

    def home(self, asked: Repo) -> Repo:
        """GitHub answers for a repository that has moved, from where it now is."""
        now = Repo.spelled(self.html_url)
        return asked._replace(name=now.name) if now else asked


def newest_commit(repo: Repo) -> Generator[Progress, None, Commit]:
    """One request, since GitHub allows only 60 an hour without an account."""
    yield Progress(f"Asking GitHub for {repo}")
    query = urlencode({"per_page": 1, **({"sha": repo.ref} if repo.ref else {})})
    answer = yield from _fetched(f"{API}/repos/{repo.name}/commits?{query}", repo, input_bounds.MB)
    try:
        return TypeAdapter(list[Commit]).validate_json(answer)[0]
    except (ValidationError, IndexError):
        message = "The answer was not one of GitHub's. This network may want you to sign in."
        raise refusal("download", str(repo), message, f"Try again. {_BY_HAND}") from None


def archive(repo: Repo, commit: Commit) -> Generator[Progress, None, bytes]:
    url = f"{ARCHIVES}/{repo.name}/zip/{commit.sha}"
    return _fetched(url, repo, input_bounds.DOWNLOAD_BYTES)


def _fetched(url: str, repo: Repo, most: int) -> Generator[Progress, None, bytes]:
    try:
        return (yield from download(url, str(repo), most))
    except Declined as error:
        raise _in_words(error, repo, url) from None


def _in_words(error: Declined, repo: Repo, url: str) -> MusterError:
    headers, what = error.headers, str(repo)
    is_spent = headers.get("x-ratelimit-remaining") == "0" or "retry-after" in headers
    if error.status == 429 or (error.status == 403 and is_spent):
        message = "GitHub limits how often one network may ask it, and this one is at its limit."
        return refusal("download", what, message, f"Try again {_when(headers)}. {_BY_HAND}")
    if error.status in (404, 422):
        part = f", or it has no branch, tag or commit “{repo.ref}”" if repo.ref else ""
        message = f"GitHub has no public repository {repo.name}{part}."
        return refusal("download", what, message, "Check its spelling. It may have been removed.")
    if error.status == 409:
        return refusal("download", what, "That repository is empty.", "Check its name.")
    return declined(error, what, url)


def _when(headers: Mapping[str, str]) -> str:
    wait, reset = headers.get("retry-after", "")[:9], headers.get("x-ratelimit-reset", "")[:12]
    seconds = (
        int(wait) if wait.isdecimal() else int(reset) - time.time() if reset.isdecimal() else 0
    )
    return f"in {counted(math.ceil(seconds / 60), 'minute')}" if seconds > 0 else "in a minute"
