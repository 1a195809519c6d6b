"""The commands for one log."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, overload

import pandas as pd

from . import _answers
from ._command import Error, Location, call, flags
from ._detectors import AnyDetector, Lineup, name_of, with_settings
from ._display import Page


class Changes(Sequence[dict[str, Any]]):
    """The true changes of a log, each a dict with the keys of its JSON."""

    _KEY = "changes"

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self._items: list[dict[str, Any]] = document[self._KEY]

    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, index: int | slice) -> dict[str, Any] | list[dict[str, Any]]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Changes) else other)

    @property
    def positions(self) -> list[int]:
        """How many cases come before each change."""
        return [item["position"] for item in self]

    @property
    def table(self) -> pd.DataFrame:
        """A row for each change, with its causes in words."""
        table = pd.DataFrame(self._items or {"position": []})
        for column in table.columns.intersection(["time", "alarm_time"]):
            table[column] = pd.to_datetime(table[column], format="ISO8601")
        if "causes" in table:
            table["causes"] = [
                "; ".join(c["text"] for c in item.get("causes", ())) for item in self
            ]
        return table

    def __repr__(self) -> str:
        return f"{type(self).__name__} at {self.positions} of {self.document['cases']} cases"

    def _repr_html_(self) -> str:
        if not self:
            return f"<p>No change in {self.document['cases']} cases.</p>"
        with pd.option_context("display.max_colwidth", None):
            return self.table.to_html(index=False, na_rep="", max_rows=60)


class Detections(Changes):
    """What a detector found in a log, each a dict with the keys of `detect --format json`."""

    _KEY = "detections"

    def __init__(self, document: dict[str, Any], page: Page) -> None:
        super().__init__(document)
        self.page = page
        self.notes: list[dict[str, str]] = document.get("notes", [])
        """What was set aside, or found and taken for no change."""

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *(note["text"] for note in self.notes)])

    def _repr_html_(self) -> str:
        return super()._repr_html_() + self.page._repr_html_()


def simulate(
    scenario: Location, *, seed: int = 1, **options: object
) -> tuple[pd.DataFrame, Changes]:
    """Return the log of a built-in scenario, a YAML file or a BPMN file, and its true changes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.parquet")
        words = flags(seed=seed, out=path, format="json", **options)
        truth = call("simulate", *words, "--", scenario).checked()
        return pd.read_parquet(path), Changes(json.loads(truth))


def detect(
    log: pd.DataFrame | pd.Series[Any] | Location, detector: AnyDetector = "scan", **options: object
) -> Detections:
    """Find the changes in a log or a series of numbers, with a spec or a function.

    Columns are recognised as in a file, so pm4py's names need no options.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lineup, page = Lineup(folder), folder / "page.html"
        spec, grid = lineup.add(name_of(detector), detector)
        if any(len(values) != 1 for values in grid.values()):
            raise Error("one log cannot tune a grid; give each parameter one value, or use run")
        spec = with_settings(spec, [(key, values[0]) for key, values in grid.items()])
        path = log if isinstance(log, (str, os.PathLike)) else _write(log, folder / "log")
        words = [*flags(detector=spec, report=page, format="json", **options), *lineup.flags()]
        found = call(
            "detect", *words, "--", path, environment=lineup.environment(), hidden=folder
        ).checked()
        return Detections(json.loads(found), Page(page.read_text(encoding="utf-8")))


def _write(log: object, path: Path) -> Path:
    if isinstance(log, pd.Series):
        log = pd.DataFrame({"value": log.array})
    if not isinstance(log, pd.DataFrame):
        raise TypeError(f"the log is a {type(log).__name__}; give a DataFrame, a Series or a path")
    named = [level for level in log.index.names if level is not None and level not in log.columns]
    frame = (log.reset_index(named) if named else log).rename(columns=str)
    # The program reads such text as it would a CSV cell.
    odd = [name for name, column in frame.items() if not _is_plain(column)]
    frame.astype(dict.fromkeys(odd, "string")).to_parquet(path, index=False, compression=None)
    return path


def _is_plain(column: pd.Series[Any]) -> bool:
    """Tell whether a column has only texts, only numbers, only truths or only times."""
    is_coded = isinstance(column.dtype, pd.CategoricalDtype)
    kind = pd.api.types.infer_dtype(column.cat.categories if is_coded else column)
    return kind.startswith(("string", "integer", "floating", "boolean", "datetime", "timedelta"))


def score(
    truth: Changes | Location | Iterable[int], found: object, **options: object
) -> pd.Series[Any]:
    """Return f1, precision, recall and the other scores. Either side may be a list of positions.

    `attrs["changes"]` has a dict for each true change.
    """
    if isinstance(truth, Detections):
        raise TypeError("the truth comes first: score(truth, found)")
    if isinstance(truth, (str, os.PathLike)):
        truth = Changes(json.loads(Path(truth).read_bytes()))
    given = [side.document for side in (truth, found) if isinstance(side, Changes)]
    header = {key: (given[0] if given else _ANY_LOG).get(key) for key in _ANY_LOG}
    known = truth.document if isinstance(truth, Changes) else header | {"changes": _placed(truth)}
    claimed = (
        found.document if isinstance(found, Detections) else header | {"detections": _placed(found)}
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, document in (("truth", known), ("found", claimed)):
            (folder / file).write_text(_answers.encode(document))
        words = flags(truth=folder / "truth", detections=folder / "found", format="json", **options)
        figures = json.loads(call("score", *words, hidden=folder).checked())
    changes = figures.pop("changes")
    del figures["format"]
    scores = pd.Series({k: float("nan") if v is None else v for k, v in figures.items()})
    scores.attrs["changes"] = changes
    return scores


_ANY_LOG = {"format": 1, "cases": 2**31 - 1, "order": "time"}


def _placed(found: object) -> list[dict[str, object]]:
    items: list[dict[str, object]] = _answers.document(found)["detections"]
    if any("position" not in item for item in items):
        raise Error("only a log can place a time; score detect(log, function) instead")
    return items


_PM4PY_NAMES = {
    "case_id": "case:concept:name",
    "activity": "concept:name",
    "resource": "org:resource",
    "start_time": "start_timestamp",
    "end_time": "time:timestamp",
}


def to_pm4py(log: pd.DataFrame) -> pd.DataFrame:
    """Return a log with the column names that pm4py expects."""
    return log.rename(columns=_PM4PY_NAMES)
