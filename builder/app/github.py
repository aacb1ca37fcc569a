"""Finds a GitHub repository's newest commit, and downloads it or its files."""

import math
import re
import time
from collections.abc import Generator, Mapping
from typing import NamedTuple
from urllib.parse import quote, urlencode

from pydantic import AliasPath, BaseModel, Field, TypeAdapter, ValidationError

from builder.app.downloads import Declined, Network, Progress, declined, download
from builder.model import input_bounds
from builder.model.findings import MusterError, refusal
from builder.model.words import counted, one_line, shorten

API, ARCHIVES = "https://api.github.com", "https://codeload.github.com"
FILES = "https://raw.githubusercontent.com"

_NAME = r"(?P<name>[A-Za-z0-9][\w-]{0,38}/(?!\.\.?(?:$|[@/]))[\w.-]{1,100}?)(?:\.git)?"
_SPELLINGS = (
    re.compile(rf"{_NAME}(?:@(?P<ref>[\w./-]{{1,200}}))?", re.ASCII),
    re.compile(
        rf"(?:https?://)?(?:www\.)?github\.com/{_NAME}(?:/(?:tree|commit)/(?P<ref>[\w./-]{{1,200}}?))?/?(?:[?#].*)?",
        re.ASCII | re.IGNORECASE,
    ),
)
_TREE_BYTES = 10 * input_bounds.MB  # GitHub cuts a listing short at 7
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


class _Entry(BaseModel):
    path: str
    type: str
    size: int = 0


class _Tree(BaseModel):
    tree: list[_Entry]
    truncated: bool = False


def newest_commit(repo: Repo, network: Network) -> Generator[Progress, None, Commit]:
    """One request, since GitHub allows only 60 an hour without an account."""
    yield Progress(f"Asking GitHub for {repo}")
    query = urlencode({"per_page": 1, **({"sha": repo.ref} if repo.ref else {})})
    url = f"{API}/repos/{repo.name}/commits?{query}"
    answer = yield from _fetched(url, repo, input_bounds.MB, network)
    try:
        return TypeAdapter(list[Commit]).validate_json(answer)[0]
    except (ValidationError, IndexError):
        raise _not_from_github(repo) from None


def archive(repo: Repo, commit: Commit, network: Network) -> Generator[Progress, None, bytes]:
    url = f"{ARCHIVES}/{repo.name}/zip/{commit.sha}"
    return _fetched(url, repo, input_bounds.DOWNLOAD_BYTES, network)


def sizes_of_files(
    repo: Repo, sha: str, network: Network
) -> Generator[Progress, None, dict[str, int]]:
    """By their paths."""
    url = f"{API}/repos/{repo.name}/git/trees/{sha}?recursive=1"
    answer = yield from _fetched(url, repo, _TREE_BYTES, network)
    try:
        found = _Tree.model_validate_json(answer)
    except ValidationError:
        raise _not_from_github(repo) from None
    if found.truncated:
        raise refusal("download", str(repo), "That repository has too many files.", _BY_HAND)
    return {each.path: each.size for each in found.tree if each.type == "blob"}


def one_file(
    repo: Repo, sha: str, path: str, network: Network, span: range | None = None
) -> Generator[Progress, None, bytes]:
    url, what = f"{FILES}/{repo.name}/{sha}/{quote(path)}", shorten(one_line(path), 100)
    try:
        return (yield from download(url, what, input_bounds.DATA_FILE_BYTES, network, span))
    except Declined as error:
        raise declined(error, what, url) from None


def _not_from_github(repo: Repo) -> MusterError:
    message = "The answer was not one of GitHub's. This network may want you to sign in."
    return refusal("download", str(repo), message, f"Try again. {_BY_HAND}")


def _fetched(url: str, repo: Repo, most: int, network: Network) -> Generator[Progress, None, bytes]:
    try:
        return (yield from download(url, str(repo), most, network))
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
