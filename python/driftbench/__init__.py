"""Simulate process drifts, run drift detectors, and score them.

Each function runs the command of its name, and takes that command's flags as keywords:
`first_seed=7` is `--first-seed 7`, True sets a switch, and a list repeats the flag.
"""

from importlib.metadata import version as _version

from ._command import DetectorError, Error, ProgramWarning
from ._detectors import Detector
from ._display import Figure, Page
from ._logs import Changes, Detections, detect, score, simulate, to_pm4py
from ._runs import Run, check, load, run
from ._serve import serve

__version__ = _version("driftbench")

__all__ = [
    "Changes",
    "Detections",
    "Detector",
    "DetectorError",
    "Error",
    "Figure",
    "Page",
    "ProgramWarning",
    "Run",
    "check",
    "detect",
    "load",
    "run",
    "score",
    "serve",
    "simulate",
    "to_pm4py",
]
