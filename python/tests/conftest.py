"""The tests use the installed package, from a folder of their own."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small(tmp_path: Path) -> Path:
    """An experiment whose logs have 1,000 cases, and a change at 500."""
    path = tmp_path / "small.yaml"
    path.write_text("{scenarios: {scenario: long-term, cases: 1000}, seeds: 2, tolerance: 20}")
    return path
