"""Functions as detectors, runs and the gate."""

import os
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

import driftbench
from driftbench import Detector


def middle(log: pd.DataFrame, shift: int = 0) -> list[int]:
    return [log["case_id"].nunique() // 2 + shift]


def test_grid_labels_and_display(small: Path) -> None:
    offset = 3

    def noisy(log: pd.DataFrame, Shifts: tuple[int, ...], version: None) -> list[int]:
        print('{"job": 1, "detections": []}')
        os.write(1, b'{"detections": "as C code would print"}\n')
        assert sys.stdin.read() == ""
        found = middle(log, sum(Shifts) + offset)
        log.drop(columns="case_id", inplace=True)  # the next setting must not notice
        return found

    label = "<b>Größe</b>: a=1, 'b'"
    grid = {"Shifts": [(-90, 1), (1, 1), (90, 1)], "version": None}
    rival = Detector("periodic", grid={"every": range(400, 601, 100)})
    run = driftbench.run(small, {label: Detector(noisy, grid=grid), "NA": rival}, tuning_seeds=1)
    rows = run.summary.set_index("label")
    assert [rows.loc[label, key] for key in ("f1", "location_error", "choice")] == [1, 5, "tuned"]
    assert rows.loc["NA", "detector"] == "periodic:every=500"
    assert "<b>" not in run._repr_html_()
    assert "<img" in run._repr_html_()
    assert "Größe" in run.latex()
    run.figures["ranking"].save("ranking.pdf")
    assert Path("ranking.pdf").read_bytes().startswith(b"%PDF")
    run.save("kept")
    assert driftbench.load("kept").summary.equals(run.summary)
    assert driftbench.load(run, tolerance=4).summary.set_index("label").loc[label, "f1"] == 0


def test_failures_cost_only_their_jobs(small: Path) -> None:
    def flaky(log: pd.DataFrame, how: str) -> list[int]:
        if how == "hangs":
            time.sleep(1000)
        if how == "dies":
            os._exit(9)
        return [{"works": 500}[how]]

    detector = Detector(flaky, grid={"how": ["raises", "hangs", "dies", "works"]})
    with pytest.raises(driftbench.DetectorError) as caught:
        driftbench.run(small, detector, seeds=1, jobs=1, timeout=1.5)
    for part in ['return [{"works": 500}[how]]', "KeyError: 'raises'", "within 1.5s", "status 9"]:
        assert part in str(caught.value)
    assert caught.value.run is not None
    assert list(caught.value.run.summary["f1"]) == [1]


def test_a_function_that_cannot_travel(small: Path) -> None:
    lock = threading.Lock()
    with pytest.raises(driftbench.Error, match="mine cannot go to another process"):
        driftbench.run(small, {"Mine": lambda log: lock.locked()})


def test_results_are_reused_until_the_function_changes(small: Path) -> None:
    def run(position: int) -> driftbench.Run:
        def constant(log: pd.DataFrame) -> int:
            with open("calls", "a") as calls:
                calls.write("x")
            return position

        return driftbench.run(small, {"scan": Detector(constant, version=1)}, out="out", jobs=1)

    runs = [run(500), run(500), run(100)]
    assert [r.summary["f1"][0] for r in runs] == [1, 1, 0]
    assert Path("calls").read_text() == "xxxx"


def test_gate(small: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(driftbench.Error, match="DRIFTBENCH_UPDATE"):
        driftbench.check("baseline", small, {"Mine": middle})
    with monkeypatch.context() as patch:
        patch.setenv("DRIFTBENCH_UPDATE", "1")
        driftbench.check("baseline", small, {"Mine": middle}, jobs=1)
    run = driftbench.run(small, {"Mine": lambda log: middle(log, 1)}, jobs=1)
    driftbench.check("baseline", run, floors="f1=1")
    with pytest.raises(AssertionError, match="floor"):
        driftbench.check("baseline", run, floors=["location_error=0.5"])
    with pytest.raises(AssertionError, match="regression"):
        driftbench.check("baseline", small, {"Mine": lambda log: []}, jobs=1)
