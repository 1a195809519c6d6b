"""A function's side of the workers' protocol."""

import json
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
import pyarrow as pa

from . import _answers


def serve(function: Callable[..., object]) -> None:
    """Make this script a worker, for `driftbench run --worker NAME="python3 script.py"`.

    The spec's settings become keywords: as JSON values where they are such, else as text.
    """
    Channel().serve(function, _keyword)


def _keyword(key: str, text: str) -> tuple[str, object]:
    try:
        value = json.loads(text)
    except ValueError:
        value = text
    return key.replace("-", "_"), value


class Channel:
    """Takes standard input and output for the protocol, so that no other code can touch it."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), encoding="utf-8")
        self.replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr  # which is not buffered, and can write any character

    def serve(
        self, function: Callable[..., object], keyword: Callable[[str, str], tuple[str, object]]
    ) -> None:
        """Answer jobs until there are no more."""
        print(json.dumps({"worker": 1, "log_format": "arrow"}), file=self.replies, flush=True)
        for line in self.requests:
            job = json.loads(line)
            try:
                keywords = dict(keyword(*setting) for setting in job["settings"].items())
                answer = _detect(function, job["log"], keywords)
                reply = _answers.encode({"job": job["job"], **answer})
            except (Exception, SystemExit) as error:  # noqa: BLE001 (it is sent back)
                reply = json.dumps({"job": job["job"], "error": _traceback(error)})
            print(reply, file=self.replies, flush=True)


def _detect(
    function: Callable[..., object], path: str, keywords: dict[str, object]
) -> dict[str, Any]:
    with pa.OSFile(path) as file:
        table = pa.ipc.open_stream(file).read_all()
    # Every job gets a frame of its own, which the function may change.
    log: pd.DataFrame = table.to_pandas(use_threads=False)
    del table
    began = time.perf_counter()
    found = function(log, **keywords)
    if isinstance(found, Iterator):
        found = list(found)
    seconds = time.perf_counter() - began
    return {"seconds": seconds, **_answers.document(found)}


def _traceback(error: BaseException) -> str:
    """Word an exception, from the first frame that is not this package's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
