"""The EMD sweep with POT, and distances from rapidfuzz or numba.

usage: pot_sweep.py LOG.csv none|sojourn WINDOWS STRIDE

The log is in driftbench's own layout and order. Prints the values of the curves,
and the seconds that they took without reading, binning and numba's compilation.
"""

# The peers are installed only to be timed, so their types are not at hand.
# mypy: disable-error-code="import-not-found, import-untyped, untyped-decorator, no-any-return"

import csv
import json
import sys
import time
from collections import defaultdict
from datetime import datetime

import numba
import numpy as np
import ot
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

Trace = tuple[tuple[int, int], ...]  # (activity, bin)


def read(path: str) -> list[list[tuple[int, str]]]:
    codes: dict[str, int] = {}
    cases: dict[str, list[tuple[int, str]]] = defaultdict(list)
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            code = codes.setdefault(row["activity"], len(codes))
            cases[row["case_id"]].append((code, row["end_time"]))
    return list(cases.values())


def three_means(times: list[float]) -> np.ndarray:
    """Return the top values of all but the last bin, by trying every pair of cuts."""
    values, counts = np.unique(times, return_counts=True)
    if len(values) <= 3:
        return values[:-1]
    n = np.concatenate([[0], np.cumsum(counts)])
    s = np.concatenate([[0], np.cumsum((values - np.mean(times)) * counts)])
    best, cuts = -1.0, (0, 0)
    for j in range(2, len(values)):
        explained = s[1:j] ** 2 / n[1:j] + (s[j] - s[1:j]) ** 2 / (n[j] - n[1:j])
        i = int(explained.argmax())
        total = explained[i] + (s[-1] - s[j]) ** 2 / (n[-1] - n[j])
        if total > best:
            best, cuts = total, (i, j - 1)
    return values[list(cuts)]


def sojourn_traces(cases: list[list[tuple[int, str]]]) -> list[Trace]:
    timed = []
    times: dict[int, list[float]] = defaultdict(list)
    for case in cases:
        ends = [datetime.fromisoformat(end) for _, end in case]
        timed.append([(a, (ends[i] - ends[max(i - 1, 0)]).total_seconds()) for i, (a, _) in enumerate(case)])
        for activity, seconds in timed[-1]:
            times[activity].append(seconds)
    edges = {activity: three_means(seconds) for activity, seconds in times.items()}
    return [tuple((a, int(np.searchsorted(edges[a], s))) for a, s in case) for case in timed]


@numba.njit
def weighted(events: np.ndarray, lengths: np.ndarray, first: np.ndarray, last: np.ndarray, reach: int) -> np.ndarray:
    """Return the distances between the variants that come within reach of each other."""
    matrix = np.zeros((len(lengths), len(lengths)))
    row = np.zeros(events.shape[1] + 1, np.int32)
    for a in range(len(lengths)):
        for b in range(a):
            if first[a] - last[b] >= reach:
                continue
            row[0] = 0
            for j in range(lengths[b]):
                row[j + 1] = row[j] + 1 + events[b, j, 1]
            for i in range(lengths[a]):
                activity, time_bin = events[a, i, 0], events[a, i, 1]
                diagonal = row[0]
                row[0] += 1 + time_bin
                for j in range(lengths[b]):
                    paired = diagonal + (activity != events[b, j, 0]) + abs(time_bin - events[b, j, 1])
                    diagonal = row[j + 1]
                    row[j + 1] = min(paired, diagonal + 1 + time_bin, row[j] + 1 + events[b, j, 1])
            matrix[a, b] = matrix[b, a] = row[lengths[b]] / max(lengths[a], lengths[b], 1)
    return matrix


def weighted_matrix(variants: list[Trace], cases: np.ndarray, reach: int) -> np.ndarray:
    events = np.zeros((len(variants), max(map(len, variants)), 2), np.int32)
    for v, trace in enumerate(variants):
        events[v, : len(trace)] = trace
    first = np.unique(cases, return_index=True)[1]
    last = len(cases) - 1 - np.unique(cases[::-1], return_index=True)[1]
    return weighted(events, np.array([len(v) for v in variants]), first, last, reach)


def levenshtein_matrix(variants: list[Trace]) -> np.ndarray:
    texts = ["".join(chr(48 + activity) for activity, _ in trace) for trace in variants]
    return process.cdist(texts, texts, scorer=Levenshtein.normalized_distance, dtype=np.float64, workers=1)


def main(log: str, mode: str, windows: str, stride: str) -> None:
    sizes = [int(size) for size in windows.split("+")]
    raw = read(log)
    traces = sojourn_traces(raw) if mode == "sojourn" else [tuple((a, 0) for a, _ in case) for case in raw]
    if mode == "sojourn":
        weighted_matrix(traces[:1], np.zeros(1, np.int64), 1)  # compile

    began = time.perf_counter()
    numbers: dict[Trace, int] = {}
    cases = np.array([numbers.setdefault(trace, len(numbers)) for trace in traces])
    variants = list(numbers)
    matrix = weighted_matrix(variants, cases, 2 * max(sizes)) if mode == "sojourn" else levenshtein_matrix(variants)
    values = []
    for size in sizes:
        for at in range(size, len(cases) - size + 1, int(stride)):
            left, supply = np.unique(cases[at - size : at], return_counts=True)
            right, demand = np.unique(cases[at : at + size], return_counts=True)
            values.append(float(ot.emd2(supply / size, demand / size, matrix[np.ix_(left, right)], numItermax=10**8)))
    print(json.dumps({"seconds": time.perf_counter() - began, "values": values}))


if __name__ == "__main__":
    main(*sys.argv[1:])
