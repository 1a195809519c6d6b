"""Describes detectors to the program, and packs functions for its workers."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import inspect
import json
import linecache
import os
import pickle
import re
import shlex
import sys
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Literal

import cloudpickle

from ._command import Error, call, values_of

Function = Callable[..., object]

# Names the folder of packed functions. It is no part of a worker's command, as
# stored results are known by that command.
FOLDER_VARIABLE = "DRIFTBENCH_FUNCTIONS"

# The settings of a spec that the program keeps for itself.
_OWN_KEYS = ("log-format", "timing", "version")


@dataclass(frozen=True)
class Detector:
    """A function or a spec, with what a bare one cannot say."""

    method: Function | str
    _: KW_ONLY
    grid: Mapping[str, object] = field(default_factory=dict)
    """The values to try for each parameter. A run reports the best combination."""
    timing: Literal["online", "windowed", "offline"] | None = None
    """What a function's alarms need."""
    version: str | int | None = None
    """Lets a run reuse a function's stored results, until it or this changes."""


AnyDetector = Detector | Function | str


def name_of(value: object) -> str:
    """Return a short text for a detector or a parameter's value."""
    if isinstance(value, Detector):
        return name_of(value.method)
    if isinstance(value, functools.partial):
        return name_of(value.func)
    if callable(value):
        return str(getattr(value, "__name__", type(value).__name__)).strip("<>")
    return " ".join(str(value).split())


def unused(name: str, taken: Container[str]) -> str:
    """Return the name, with a number if it is taken."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name}-{number}"
    return free


def _word(text: str) -> str:
    """Return a name or key that a spec can have."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-_") or "unnamed"


@functools.cache
def _built_in() -> list[str]:
    listed = json.loads(call("list", "detectors", "--format=json").checked())
    return ["all", *(method["name"] for method in listed)]


class Lineup:
    """The detectors of one command. Its functions are written to a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.workers: dict[str, str] = {}

    def flags(self) -> list[str]:
        """Return the flags that define the functions."""
        return [f"--worker={name}={command}" for name, command in self.workers.items()]

    def environment(self) -> dict[str, str]:
        """Return the program's environment, in which sets have one order in every worker."""
        return {"PYTHONHASHSEED": "0", **os.environ, FOLDER_VARIABLE: str(self.folder.resolve())}

    def add(self, label: str, detector: AnyDetector) -> tuple[str, dict[str, list[str]]]:
        """Return the detector's spec, and its grid as text."""
        d = detector if isinstance(detector, Detector) else Detector(detector)
        own = [(k, v) for k, v in (("timing", d.timing), ("version", d.version)) if v is not None]
        if isinstance(d.method, str):
            spec = d.method
            grid = {key: [_spelt(v) for v in values_of(axis)] for key, axis in d.grid.items()}
        elif callable(d.method):
            spec = unused(_word(label), [*_built_in(), *self.workers])
            grid = self._pack(spec, d)
        else:
            raise TypeError(f"{label} is a {type(d.method).__name__}; give a function or a spec")
        return with_settings(spec, own), grid

    def _pack(self, name: str, d: Detector) -> dict[str, list[str]]:
        """Write a function with its grid's values, which the program knows only by their texts."""
        axes: dict[str, tuple[str, dict[str, object]]] = {}
        for parameter, axis in d.grid.items():
            values: dict[str, object] = {}
            for value in values_of(axis):
                values[unused(name_of(value)[:60].strip() or "empty", values)] = value
            axes[unused(_word(parameter), [*_OWN_KEYS, *axes])] = (parameter, values)
        try:
            code: bytes = cloudpickle.dumps((d.method, axes))
        except (pickle.PicklingError, TypeError) as error:
            raise Error(
                f"{name} cannot go to another process: {error}; "
                "make that object inside the function, or import it from a module"
            ) from error
        # A notebook's cells are in no file, and tracebacks should show their lines.
        cells = {
            path: entry
            for path, entry in linecache.cache.items()
            if len(entry) > 1 and entry[1] is None and os.fsencode(path) in code
        }
        (self.folder / f"{name}.function").write_bytes(pickle.dumps((sys.path, cells, code)))
        command = [sys.executable, "-m", "driftbench._worker", f"{name}.function"]
        if d.version is not None:
            command.append(hashlib.sha256(code + _module_text(d.method)).hexdigest()[:24])
        self.workers[name] = shlex.join(command)
        return {key: list(values) for key, (_, values) in axes.items()}


def with_settings(spec: str, settings: Iterable[tuple[str, object]]) -> str:
    """Return a spec with more settings."""
    for key, value in settings:
        escaped = re.sub(r"[\\,]", r"\\\g<0>", str(value))
        spec += f"{',' if ':' in spec else ':'}{key}={escaped}"
    return spec


def _spelt(value: object) -> str:
    """Spell a value as a spec does."""
    return "+".join(str(v).lower() if isinstance(v, bool) else str(v) for v in values_of(value))


def _module_text(function: object) -> bytes:
    """Return the text of the module that a worker imports a function from, if it does."""
    while isinstance(function, functools.partial):
        function = function.func
    module = inspect.getmodule(function)
    with contextlib.suppress(OSError, TypeError):  # it has no file
        if module and module.__name__ != "__main__":
            return Path(inspect.getfile(module)).read_bytes()
    return b""
