"""Prints a row for each case, or for those whose bound or module is named as an argument."""

import compileall
import contextlib
import os
import re
import sys
import tempfile
import time
from typing import NamedTuple

from benchmarks.bounds import browser, catalogs, community, events, lists, other_files, printouts
from benchmarks.bounds.case import Case
from benchmarks.timing import Attempt, Cost, attempt, row
from builder.model import input_bounds
from tests.support import ROOT

CAP = Cost(5, 400)
PATIENCE = Cost(90, 3000)
MODULES = (lists, catalogs, community, printouts, other_files, browser, events)
NOT_WAITED_FOR = ("DOWNLOAD_SECONDS", "SILENT_SECONDS")


class Trial(NamedTuple):
    case: Case
    side: str
    cost: Cost
    is_refusal: bool
    fault: str

    @property
    def is_over(self) -> bool:
        return self.cost.seconds > CAP.seconds or self.cost.megabytes > CAP.megabytes

    @property
    def cell(self) -> str:
        figures = f"**{self.cost}**" if self.is_over else str(self.cost)
        return figures + (", refused" if self.is_refusal else "") + (" ✗" if self.fault else "")

    def __str__(self) -> str:
        return f"`{self.case.bound}`, {self.case.what}, {self.side}: {self.fault or self.cost}"


def tried(case: Case, side: str) -> Trial:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # No game that is added may reach this computer's own library, or the next trial's.
        os.environ.update(HOME=folder, XDG_DATA_HOME=f"{folder}/home")
        done = attempt(case.make(case.sizes[side]), PATIENCE)
        words = " ".join(done.output.split())
        fault = _fault_in(done._replace(output=words), case, side)
    fault = fault and f"{fault}, with status {done.status}: “{words[-300:]}”"
    return Trial(case, side, done.cost, done.status == case.status, fault)


def _fault_in(done: Attempt, case: Case, side: str) -> str:
    is_refusal = done.status == case.status
    if "Traceback (most recent call last)" in done.output or done.status not in (0, 1, case.status):
        return "it crashed or was stopped"
    if side == "far past":  # where another bound may well be met first
        return "it was not refused" if case.refuses and not is_refusal else ""
    if is_refusal != (case.refuses if side == "past" else not case.is_sound):
        return "it was refused" if is_refusal else "it was not refused"
    has_sign = case.sign() if callable(case.sign) else re.search(case.sign, done.output)
    if bool(has_sign) != (side == "past"):
        return "it met the bound" if has_sign else "nothing shows that it met the bound"
    return ""


def chosen(names: list[str]) -> list[Case]:
    every = [(m.__name__.rpartition(".")[2], case) for m in MODULES for case in m.CASES]
    known = {name for module, case in every for name in (module, case.bound)}
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no case for {', '.join(unknown)}.")
    return [case for module, case in every if not names or {module, case.bound} & set(names)]


def without_a_case() -> list[str]:
    covered = {"KB", "MB", *NOT_WAITED_FOR, *(case.bound for case in chosen([]))}
    return [name for name in vars(input_bounds) if name.isupper() and name not in covered]


def summarise(trials: list[Trial], seconds: float) -> None:
    bounds = {each.case.bound for each in trials}
    print(f"\n{len(bounds)} bounds, in {len(trials)} runs and {seconds / 60:.1f} minutes.")
    if refusals := [each._replace(fault="") for each in trials if each.is_refusal]:
        print(f"\nThe slowest refusal is {max(refusals, key=lambda each: each.cost.seconds)}.")
        print(f"The largest is {max(refusals, key=lambda each: each.cost.megabytes)}.")
    lists_of = {
        f"Over the cap of {CAP}": [t._replace(fault="") for t in trials if t.is_over],
        "Faults": [each for each in trials if each.fault],
        "Not waited for": NOT_WAITED_FOR,
        "With no case": without_a_case(),
    }
    for heading, found in lists_of.items():
        print(f"\n{heading}:" + ("".join(f"\n- {each}" for each in found) or " none."))


def main() -> None:
    cases, start, trials = chosen(sys.argv[1:]), time.perf_counter(), []
    compileall.compile_dir(ROOT / "builder", quiet=1)  # as an installed Muster is
    os.environ.pop("MUSTER_CATALOGS", None)
    os.environ.update(PYTHONPATH=str(ROOT), no_proxy="127.0.0.1")
    print("| Bound | Input | Inside | Past | Far past |\n|---|---|---|---|---|")
    for case in cases:
        its = [tried(case, side) for side in case.sizes]
        row(f"`{case.bound}`", case.what, *(each.cell for each in its), *[""] * (3 - len(its)))
        trials += its
    summarise(trials, time.perf_counter() - start)
    sys.exit(1 if any(each.fault for each in trials) or without_a_case() else 0)


if __name__ == "__main__":
    main()
