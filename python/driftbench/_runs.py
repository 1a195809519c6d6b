"""The commands for experiments."""

from __future__ import annotations

import json
import numbers
import os
import shutil
import tempfile
import weakref
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from ._command import (
    JOB_FAILED,
    REGRESSION,
    DetectorError,
    Error,
    Location,
    call,
    flags,
    warn,
)
from ._detectors import AnyDetector, Lineup, name_of
from ._display import Figure, Page

Detectors = Mapping[str, AnyDetector] | Iterable[AnyDetector] | AnyDetector

# There is a job for each core already, so numerical libraries should start no threads.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"], "1")

_NAMES = ["label", "detector", "grid", "scenario", "log"]
_SCORES = [
    "f1",
    "f1_low",
    "f1_high",
    "precision",
    "recall",
    "location_error",
    "delay",
    "false_alarm_rate",
]


class Run:
    """The results of an experiment, as `run` and `load` return them."""

    def __init__(self) -> None:
        # A folder of its own, which no later run can change.
        self._folder = Path(tempfile.mkdtemp(prefix="driftbench-"))
        self._text = ""
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """summary.csv: a row for each detector, at the setting that was chosen for it."""
        return self.table("summary")

    def table(self, name: str) -> pd.DataFrame:
        """Return one of the run's CSV files, such as jobs, settings or times."""
        paths = {path.stem: path for path in self._folder.glob("*.csv")}
        if name not in paths:
            raise Error(f"the run has no table {name!r}; use one of {', '.join(sorted(paths))}")
        texts: dict[Hashable, str] = dict.fromkeys(_NAMES, "str")
        return pd.read_csv(paths[name], dtype=texts, keep_default_na=False, na_values=[""])

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The figures by name, such as ranking."""
        paths = sorted(self._folder.glob("figures/*.svg"))
        return {path.stem: Figure(path.with_suffix(""), self) for path in paths}

    @property
    def page(self) -> Page:
        """The whole report."""
        return Page((self._folder / "report.html").read_text(encoding="utf-8"))

    def latex(self, table: str = "ranking", **options: object) -> str:
        """Return a table for a paper. The options are those of `driftbench report`."""
        with tempfile.TemporaryDirectory() as folder:
            return _report([self], folder, **{"format": "latex", "table": table, **options})

    def save(self, folder: Location) -> None:
        """Write the run folder, with its tables, figures and page."""
        _report([self], folder)

    def __fspath__(self) -> str:
        return str(self._folder)

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        shown = self.summary[["label", "detector", "choice", "logs", *_SCORES]]
        table = shown.dropna(axis="columns", how="all").to_html(
            index=False, na_rep="", float_format="{:.3f}".format
        )
        return table + "".join(
            f._repr_html_() for f in self.figures.values() if f.name == "ranking"
        )


def _report(runs: Iterable[Location], out: Location, **options: object) -> str:
    outcome = call("report", *flags(out=out, **options), "--", *runs)
    return outcome.output if outcome.status == JOB_FAILED else outcome.checked()


def load(*runs: Location, **options: object) -> Run:
    """Merge run folders or runs, and score them with the options of `driftbench report`."""
    loaded = Run()
    loaded._text = _report(runs, loaded, **options)
    return loaded


def run(
    experiment: Location,
    detectors: Detectors | None = None,
    *,
    out: Location | None = None,
    timeout: float | str | None = None,
    allow_failures: bool = False,
    **options: object,
) -> Run:
    """Run detectors on a suite, a scenario, an experiment file or a folder of logs.

    `detectors` replace the experiment's; the keys of a dict are their labels. `out` is
    a run folder to keep and resume. `timeout` is a job's limit, in seconds or as "10m".
    A job that fails raises a DetectorError at the end, or with `allow_failures` warns.
    """
    if options.get("slurm") and out is None:
        raise Error("Slurm's nodes need a folder that they share; name one with out")
    result = Run()
    folder = Path(out or result)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".functions-", dir=folder) as functions:
        lineup = Lineup(Path(functions))
        entries = [_entry(lineup, label, detector) for label, detector in _labelled(detectors)]
        if detectors is not None and not entries:
            raise Error("there are no detectors; give some, or None for the experiment's own")
        limit = f"{timeout:f}s" if isinstance(timeout, numbers.Real) else timeout
        words = flags(out=folder, timeout=limit, progress=True, **options)
        words += flags(detector=entries) + lineup.flags()
        outcome = call(
            "run", *words, "--", experiment, environment=_ONE_THREAD | lineup.environment()
        )
    if outcome.status != JOB_FAILED:
        outcome.checked()
    result._text = outcome.output
    if out:
        _report([out], result)
    if outcome.status == JOB_FAILED and allow_failures:
        warn(outcome.error)
    elif outcome.status == JOB_FAILED:
        error = DetectorError(f"{outcome.error}\nThe other results are in this error's `run`.")
        error.run = result
        raise error
    return result


def _labelled(detectors: Detectors | None) -> list[tuple[str | None, AnyDetector]]:
    """Give each detector its label. With None, the program names it."""
    if detectors is None:
        return []
    if isinstance(detectors, Mapping):
        return [(str(label), detector) for label, detector in detectors.items()]
    if isinstance(detectors, Iterable) and not isinstance(detectors, str):
        return [(None, detector) for detector in detectors]
    return [(None, detectors)]


def _entry(lineup: Lineup, label: str | None, detector: AnyDetector) -> str:
    """Return a detector as an experiment file lists it."""
    spec, grid = lineup.add(label or name_of(detector), detector)
    return json.dumps({"detector": spec, "label": label or "", "grid": grid}, ensure_ascii=False)


def check(
    baseline: Location,
    experiment: Run | Location,
    detectors: Detectors | None = None,
    *,
    floors: Iterable[str] | str = (),
    **options: Any,
) -> None:
    """Run an experiment, and raise an AssertionError if a detector is worse than in the baseline.

    A floor is written as "f1=0.8". With DRIFTBENCH_UPDATE=1 in the environment, the run
    becomes the baseline first. The other arguments are those of `run`.
    """
    __tracebackhide__ = True  # pytest then points at the test
    update = os.environ.get("DRIFTBENCH_UPDATE") == "1"
    if not update and not os.path.exists(baseline):
        raise Error(f"there is no baseline at {baseline}; make it with DRIFTBENCH_UPDATE=1")
    rule = {key: options.get(key) for key in ("tolerance", "match", "track")}
    if not isinstance(experiment, Run):
        experiment = run(experiment, detectors, **options)
    elif detectors is not None or options.keys() - rule.keys():
        raise TypeError("the run is finished, and can take no detectors or options of run")
    outcome = call("check", *flags(floor=floors, update=update, **rule), "--", baseline, experiment)
    if outcome.status == REGRESSION:
        raise AssertionError(f"{outcome.error}\n\n{outcome.output}")
    outcome.checked()
