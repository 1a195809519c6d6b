"""Puts what a function returns into the form that the program reads."""

import datetime
import json
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._command import values_of


def document(found: object) -> dict[str, Any]:
    """Return the detections and the curves in a function's result."""
    if isinstance(found, Mapping) and ("detections" in found or "curves" in found):
        curves = found.get("curves", {})
        if isinstance(curves, (Mapping, pd.DataFrame)):
            curves = [{"name": str(name), "values": values} for name, values in curves.items()]
        curves = [{**curve, **_points(curve["values"])} for curve in curves]
        return {"detections": _detections(found["detections"]), "curves": curves}
    return {"detections": _detections(found)}


def _detections(found: object) -> list[dict[str, object]]:
    if found is None:
        return []
    if isinstance(found, pd.DataFrame):
        found = found.to_dict("records")
    return [
        _detection(item) for item in ([found] if isinstance(found, Mapping) else values_of(found))
    ]


def _detection(item: object) -> dict[str, object]:
    if isinstance(item, Mapping):
        keys = {key: value for key, value in item.items() if not _is_absent(value)}
        if "causes" in keys:
            causes = values_of(keys["causes"])
            keys["causes"] = [{"text": c} if isinstance(c, str) else c for c in causes if c]
        return keys
    if isinstance(item, str) and item.isdecimal():  # a case's id is its position
        return {"position": int(item)}
    if isinstance(item, (str, datetime.date, np.datetime64)):
        return {"time": item}
    if isinstance(item, numbers.Real) and not isinstance(item, bool):
        return {"position": item}
    raise TypeError(f"{item!r:.80} is no detection; give a list of positions, times or dicts")


def _is_absent(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and bool(pd.isna(value))


def _points(values: Any) -> dict[str, object]:
    """Place a series by its index, and a plain list by the cases."""
    curve: dict[str, object] = {}
    if isinstance(values, (pd.Series, Mapping)):
        values = pd.Series(values)
        if isinstance(values.index, pd.DatetimeIndex):
            values = values.sort_index()
            curve["times"] = values.index
        else:
            values = values.set_axis(pd.to_numeric(values.index)).sort_index()
            curve["positions"] = values.index
    floats = pd.Series(values).to_numpy(float, na_value=np.nan)
    return {**curve, "values": np.where(np.isfinite(floats), floats.astype(object), np.array(None))}


def encode(value: object) -> str:
    """Return JSON of a value that may hold those of numpy and pandas."""
    return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":"))


def _plain(value: object) -> object:
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, (np.generic, np.ndarray, pd.Index, pd.Series)):
        return value.tolist()
    raise TypeError(f"{value!r:.80} cannot be part of a detection; use numbers, times and text")
