"""Runs the program, and turns its messages into warnings and exceptions."""

from __future__ import annotations

import contextlib
import inspect
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import driftbench_program

if TYPE_CHECKING:
    from ._runs import Run

Location = str | os.PathLike[str]
_Item = TypeVar("_Item")

# The program's exit statuses.
REGRESSION = 1
JOB_FAILED = 3

# Of any other flag, the program would take only the last value.
_REPEATABLE = {
    *("cases_with", "cases_without", "keep", "drop", "parameters", "only", "import_", "floor"),
    *("detector", "plugin", "worker", "label", "table", "rows", "columns", "intervals"),
}


class Error(Exception):
    """The program refused its input. The message names the cause and the remedy."""


class DetectorError(Error):
    """A detector raised an exception, died or ran out of time. The message has its traceback."""

    run: Run | None = None
    """The run with all its other results, if there is one."""


class ProgramWarning(UserWarning):
    """Something was set aside, or had no effect."""


@dataclass(frozen=True)
class Outcome:
    """A command's exit status, standard output and error message."""

    status: int
    output: str
    error: str

    def checked(self) -> str:
        """Return the output of a command that succeeded, or else raise its error."""
        if self.status != 0:
            raise (DetectorError if self.status == JOB_FAILED else Error)(self.error)
        return self.output


def values_of(setting: Iterable[_Item] | _Item) -> list[_Item]:
    """Return the items of a list or the like, and anything else as one item."""
    if isinstance(setting, Iterable) and not isinstance(setting, str):
        return list(setting)
    return [setting]


def flags(**options: object) -> list[str]:
    """Spell keywords as flags. None leaves a flag out."""
    words = []
    for name, setting in options.items():
        for value in values_of(setting):
            if value is not setting and name not in _REPEATABLE:
                raise TypeError(f"{name} takes one value, not a {type(setting).__name__}")
            if value is not None:
                text = os.fspath(value) if isinstance(value, os.PathLike) else value
                words.append(f"--{name.rstrip('_').replace('_', '-')}={text}")
    return words


def call(
    *words: Location, environment: Mapping[str, str] | None = None, hidden: Path | None = None
) -> Outcome:
    """Run the program. An interrupt ends it, and with it its plug-ins.

    Messages leave out the hidden folder, which means nothing to the user.
    """
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        subprocess.Popen(
            [driftbench_program.path(), *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            env=environment,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            prefix = f"{hidden}{os.sep}" if hidden else ""
            cautions, error = _listen(line.replace(prefix, "") for line in process.stderr or ())
            status = process.wait()
        finally:
            # It may have had the interrupt too, and a second would keep it from cleaning up.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)
            process.terminate()
            process.communicate()
        output.seek(0)
        outcome = Outcome(status, output.read(), error or f"the program ended with status {status}")
    for caution in cautions:
        warn(caution)
    return outcome


def _listen(lines: Iterable[str]) -> tuple[list[str], str]:
    """Show the progress, and return the warnings and the error."""
    cautions: list[str] = []
    error = progress = ""
    watched = type(sys.stdout).__module__.startswith("ipykernel") or sys.stdout.isatty()
    for line in lines:
        kind, _, text = line.partition(": ")
        if error or kind in ("driftbench", "panic", "fatal error"):
            error += line
        elif kind == "warning":
            cautions.append(text.rstrip())
        elif kind == "progress":
            if watched:
                progress = text.rstrip()
                print(end=f"\r{progress}", flush=True)
        elif kind != "report":
            sys.stderr.write(line)
    if progress:
        print(end=f"\r{' ' * len(progress)}\r", flush=True)
    return cautions, error.removeprefix("driftbench: ").rstrip()


def warn(text: str) -> None:
    """Warn at the line that called this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, ProgramWarning, stacklevel=level)
