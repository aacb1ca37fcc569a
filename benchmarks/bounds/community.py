"""A community game. Downloads come from a server on this computer."""

import contextlib
import functools
import logging
from pathlib import Path

from werkzeug import Request, Response
from werkzeug.utils import redirect, send_file

from benchmarks.bounds.case import Case, Command, each, muster, prose, several
from builder.exchange.zips import zipped
from builder.model.input_bounds import DATA_FILE_BYTES
from tests.rules.bsdata.invented import (
    HEADING,
    as_xml,
    catalogue,
    entry,
    files_of,
    for_each,
    game,
    group,
    has,
    install,
    least,
    link,
    model,
    modifier,
    most,
    shared,
    system,
)
from tests.support import save, serving

_END = b"</catalogue>"
_SERVERS = contextlib.ExitStack()


def _check(units: str = "[Hand]") -> Command:
    save(f"{HEADING}faction: Dockers\nunits: {units}")
    return muster("check", "list.yaml", "--catalogs", "data")


def _dockers(*parts: object, more: str = "") -> bytes:
    return as_xml(catalogue("Dockers", model("Hand"), *parts)).replace(_END, more.encode() + _END)


def _check_with(dockers: bytes) -> Command:
    install(system())
    save(dockers, "data/Dockers.cat")
    return _check()


def _filled(xml: bytes, size: int) -> bytes:
    """With rules of a thousand characters, and then spaces."""
    rule = f'<rule id="r#" name="Rule #"><description>{prose(1000)}</description></rule>'
    rules = f"<sharedRules>{each(rule, (size - len(xml)) // 1100)}</sharedRules>"
    return xml.replace(_END, rules.encode() + _END).ljust(size)


def _big_game(size: int) -> dict[str, bytes]:
    """Its one faction draws on all its libraries."""
    count = -(-size // DATA_FILE_BYTES)
    links = (link(f"shelf-{n}", container="catalogueLinks") for n in range(count))
    files = files_of(system()) | {"Dockers.cat": _dockers(*links)}
    share, rest = divmod(size - sum(map(len, files.values())), count)
    for n in range(count):
        library = as_xml(catalogue(f"Shelf {n}", model(f"Gull {n}"), library=True))
        files[f"Shelf {n}.cat"] = _filled(library, share + (n < rest))
    return files


def _many_files(count: int) -> dict[str, bytes]:
    others = (catalogue(f"Faction {n}", model("Hand")) for n in range(count - 2))
    return files_of(system(), catalogue("Dockers", model("Hand")), *others)


def _save_all(files: dict[str, bytes]) -> None:
    for name, data in files.items():
        save(data, f"data/{name}")


@Request.application
def _host(request: Request) -> Response:
    """Sends the trial's game.zip: after so many redirects, and with or without its size."""
    if hops := request.args.get("hops", 0, int):
        return redirect(f"game.zip?hops={hops - 1}")
    answer = send_file(Path("game.zip").resolve(), request.environ)
    if "unsized" in request.args:
        del answer.headers["Content-Length"]
    return answer


@functools.cache
def _address() -> str:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    return _SERVERS.enter_context(serving(_host))


def download(size: int, query: str = "") -> Command:
    """A zip is read from its end, so what comes before it only adds to its size."""
    packed = zipped(_many_files(2))
    with Path("game.zip").open("wb") as file:
        file.seek(max(size - len(packed), 0))
        file.write(packed)
    return muster("data", "add", f"{_address()}game.zip?{query}")


def unsized_download(size: int) -> Command:
    return download(size, "unsized")


def redirects(count: int) -> Command:
    return download(0, f"hops={count}")


def files_in_a_zip(count: int) -> Command:
    return muster("data", "add", save(zipped(_many_files(count)), "game.zip"))


def files_in_a_folder(count: int) -> Command:
    _save_all(_many_files(count))
    return _check()


def folders(depth: int) -> Command:
    install(system(), catalogue("Dockers", model("Hand")), folder="data" + "/in" * depth)
    return _check()


def bytes_in_a_zip(size: int) -> Command:
    return muster("data", "add", save(zipped(_big_game(size)), "game.zip"))


def bytes_in_a_folder(size: int) -> Command:
    _save_all(_big_game(size))
    return muster("data", "add", "data")


def bytes_in_use(size: int) -> Command:
    _save_all(_big_game(size))
    return _check()


def one_file(size: int) -> Command:
    return _check_with(_filled(_dockers(), size))


def nesting(depth: int) -> Command:
    return _check_with(_dockers(more="<a>" * (depth - 1) + "</a>" * (depth - 1)))


def values(count: int) -> Command:
    """Muster counts them by their signs: three for each rule here."""
    others = as_xml(system()) + _dockers()
    rules, rest = divmod(count - others.count(b"<") - others.count(b"=") - 2, 3)
    written = each('<rule id="r#" name="R"/>', rules) + "<rule/>" * rest
    return _check_with(_dockers(more=f"<sharedRules>{written}</sharedRules>"))


def links(count: int) -> Command:
    """Each to the same thousand limits."""
    big = shared(entry("Big", *(most(9, id=f"c{n}") for n in range(1000))))
    game(model("Hand"), big, *(link("big", id=f"l{n}") for n in range(count)))
    return _check()


def options(count: int) -> Command:
    """Each unit must take ten."""
    game(model("Hand", *(entry(f"Tool {n}", least(1)) for n in range(10))))
    return _check(f"[{several('{type: Hand, name: H#}', count)}]")


def options_in_one_place(count: int) -> Command:
    tools = each('<selectionEntry id="t#" name="Tool #" type="upgrade"/>', count)
    hand = f'<selectionEntry id="hand" name="Hand" type="model"><selectionEntries>{tools}'
    ends = "</selectionEntries></selectionEntry></selectionEntries>"
    start = as_xml(catalogue("Dockers", shared(entry("Net")))).removesuffix(_END)
    return _check_with(start + f"<selectionEntries>{hand}{ends}".encode() + _END)


def nested_options(depth: int) -> Command:
    levels = (shared(group(f"G{n}", link(f"g{n + 1}"))) for n in range(depth))
    game(model("Hand", link("g0")), *levels)
    return _check()


def steps(count: int) -> Command:
    """Each unit's cost has a thousand modifiers."""
    game(model("Hand", *(modifier("increment", "pts", 1, has("hand")) for _ in range(1000))))
    return _check(f"[{several('{type: Hand, name: H#}', count)}]")


def costs(count: int) -> Command:
    def gun(number: int) -> object:
        next_one = for_each(f"g{number + 1}", "force", field="pts")
        return model(f"G{number}", modifier("increment", "pts", 1, next_one), cost=1)

    game(*map(gun, range(count)))
    return _check(f"[{several('G#', count)}]")


def defaults(count: int) -> Command:
    """Each is called for by the one after it, so a round settles only one."""

    def tool(number: int) -> object:
        is_needed = modifier("set", "min-1", 1, has(f"t{number + 1}", "parent"))
        return entry(f"T{number}", least(0), is_needed)

    game(model("Hand", *map(tool, range(1, count)), entry(f"T{count}", least(1))))
    return _check()


def entries(count: int) -> Command:
    game(model("Hand", cost=1))
    thousands, rest = divmod(count, 1000)
    return _check(str(["1000x Hand"] * thousands + ["Hand"] * rest))


def entities(depth: int) -> Command:
    """Each is ten of the one before."""
    declared = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(depth))
    doctype = f'<!DOCTYPE catalogue [<!ENTITY e0 "ha">{declared}]>' if depth else ""
    dockers = _dockers(more=f"&e{depth};" if depth else "")
    return _check_with(dockers.replace(b"?>", b"?>" + doctype.encode()))


CASES = (
    Case("DOWNLOAD_BYTES", "with its size stated", download, "100 MB"),
    Case("DOWNLOAD_BYTES", "with none", unsized_download, "100 MB"),
    Case("REDIRECTS", "`data add`", redirects, "over 3 times"),
    Case("DATA_FILES", "`data add`, a zip", files_in_a_zip, "5,000 files", far=3),
    Case("DATA_FILES", "a folder", files_in_a_folder, "5,000 files", far=3),
    Case("DATA_FOLDER_DEPTH", "a folder", folders, "no game"),
    Case("DATA_BYTES", "`data add`, a zip", bytes_in_a_zip, "250 MB", far=0),
    Case("DATA_BYTES", "`data add`, a folder", bytes_in_a_folder, "250 MB", far=0),
    Case("DATA_BYTES", "all for one faction", bytes_in_use, "250 MB", far=0),
    Case("DATA_FILE_BYTES", "long rules", one_file, "25 MB", far=5),
    Case("DATA_DEPTH", "XML", nesting, "200 levels", far=4900),
    Case("DATA_VALUES", "short rules", values, "2,000,000 values", far=0),
    Case("DATA_VALUES", "links", links, "links followed", edge=(980, 1000), far=100),
    Case("OPTIONS", "units of ten", options, "100,000 options", edge=(4700, 4800), far=0),
    Case("OPTIONS", "in one unit", options_in_one_place, "100,000 options", far=3),
    Case("OPTION_DEPTH", "linked groups", nested_options, "40 options inside", far=100),
    Case("DATA_STEPS", "units of 1,000 modifiers", steps, "2,000,000 steps", edge=(390, 410)),
    Case("COST_CHAIN", "plain costs", costs, "rest on the next"),
    Case("ROUNDS", "defaults", defaults, "not legal", refuses=False, far=100),
    Case("ENTRIES", "copies in a community list", entries, "5,000 units", far=3),
    Case("dtd", "entities nine deep", entities, "declares a DTD", edge=(0, 9), far=0),
)
