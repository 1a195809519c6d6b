"""The manual's code, and the examples."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbclient
import nbformat
import pytest

import driftbench

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "examples"


def test_manual(monkeypatch: pytest.MonkeyPatch) -> None:
    page = (CHECKOUT / "docs" / "python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```$", page)
    checks = ["assert driftbench.score(truth, found).f1 == 1", "test_quality()"]
    Path("manual.py").write_text("\n".join(blocks + checks), encoding="utf-8")
    monkeypatch.setenv("DRIFTBENCH_UPDATE", "1")
    subprocess.run([sys.executable, "manual.py"], check=True)


def test_notebook() -> None:
    formats: Any = nbformat  # which has no types
    notebook = formats.read(EXAMPLES / "notebook.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in code) < 25
    failing = formats.v4.new_code_cell("driftbench.detect(log, lambda log: log['no such'])")
    failing.metadata.tags = ["raises-exception"]
    notebook.cells.append(failing)
    nbclient.NotebookClient(notebook).execute()
    detection, run, latex = (cell.outputs[-1] for cell in code)
    assert "<iframe" in detection.data["text/html"]
    assert re.match(r"Detections at \[13\d\d\]", detection.data["text/plain"])  # the truth is 1343
    assert "tuned" in run.data["text/html"]
    assert "Mine" in latex.text
    assert "lambda log: log['no such']" in failing.outputs[-1].evalue


def test_pm4py_columns() -> None:
    printed = subprocess.check_output([sys.executable, EXAMPLES / "pm4py_columns.py"], text=True)
    true, *found = (int(position) for position in re.findall(r"at \[(\d+)\]", printed))
    assert found == [pytest.approx(true, abs=20)] * 2


def test_rival_finds_changes_in_flow_time_and_data() -> None:
    worker = f"ruptures='{sys.executable}' '{EXAMPLES / 'ruptures_rival.py'}'"
    only = ["bench-insert", "bench-duration", "bench-channel"]
    run = driftbench.run("benchmark", "ruptures", worker=worker, only=only, seeds=1)
    assert run.summary["recall"][0] == 1
