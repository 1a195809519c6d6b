"""A general change-point library as a drift detector: ruptures' PELT on a plain table of cases.

    driftbench run hard --worker ruptures="python3 examples/ruptures_rival.py"

It knows nothing of calendars, queues or exports. The defaults had the best F1 on two
tuning seeds of `hard`.
"""

import driftbench
import numpy as np
import pandas as pd
import ruptures
from numpy.typing import NDArray

Table = NDArray[np.float64]  # a row for each case, and a column for each feature

BLOCK = 10  # cases are averaged in blocks of so many, as the search is quadratic
SHORTEST = 3  # blocks between two changes
LABELS = 100  # only the commonest labels of a column count


def counts(case: NDArray[np.intp], labels: pd.Series, weights: pd.Series | None = None) -> Table:
    """Count each case's events by label, or add up their weights."""
    common = labels.value_counts().index[:LABELS]
    cases, width = case[-1] + 1, len(common) + 1  # column 0 takes the other labels
    cells = case * width + common.get_indexer(pd.Index(labels)) + 1
    return np.bincount(cells, weights, cases * width).reshape(cases, width)[:, 1:].astype(float)


def levels(case: NDArray[np.intp], labels: pd.Series, values: pd.Series) -> Table:
    """Sum each case's ranks of the values, centred within each label. An absent value adds 0."""
    groups = values.groupby(labels)
    return counts(case, labels, ((groups.rank() - 0.5) / groups.transform("count") - 0.5).fillna(0))


def encode(log: pd.DataFrame) -> dict[str, list[Table]]:
    """Return the features of each perspective."""
    case = pd.factorize(log["case_id"])[0]
    activity = pd.Series(pd.factorize(log["activity"])[0])
    first = pd.Series(np.diff(case, prepend=-1) > 0)
    start, end = log["start_time"].fillna(log["end_time"]), log["end_time"]
    began, ended = start.groupby(case).transform("min"), end.groupby(case).transform("max")
    follows = activity.shift().mask(first, -1) * (activity.max() + 1) + activity
    data = [
        levels(case, activity, column) if column.dtype.kind in "ifM" else counts(case, column)
        for _, column in log.iloc[:, 5:].items()
    ]
    return {
        "control-flow": [counts(case, activity), counts(case, follows)],
        "time": [
            levels(case, activity, end - start),
            levels(case, activity, (start - end.shift()).mask(first)),
            levels(case, first, (ended - began).where(first)),
            levels(case, first, began.diff().where(first)),
        ],
        "resource": [counts(case, log["resource"])],
        "data": data,
    }


def standardised(table: Table, batch: int) -> Table:
    """Return the means of blocks, centred and in units of their noise. Rare features go."""
    common = table[: len(table) // BLOCK * BLOCK, (table != 0).sum(axis=0) >= 2 * BLOCK]
    blocks: Table = common.reshape(len(table) // BLOCK, BLOCK, common.shape[1]).mean(axis=1)
    # The differences between neighbouring batches of blocks show the noise of dependent cases.
    sums = blocks.cumsum(axis=0)
    steps = sums[2 * batch :] - 2 * sums[batch:-batch] + sums[: -2 * batch]
    noise: Table = np.maximum(blocks.std(axis=0), np.sqrt((steps**2).mean(axis=0) / (2 * batch)))
    scores: Table = (blocks - blocks.mean(axis=0))[:, noise > 1e-6] / noise[noise > 1e-6]
    return scores


def detect(log: pd.DataFrame, penalty: float = 16, batch: int = 3) -> list[dict[str, object]]:
    """Segment the one feature that a single split suits best.

    That beats a search of all features at once, in whose sum a change in a few is lost.
    """
    if log["case_id"].nunique() <= 2 * max(batch, SHORTEST) * BLOCK:
        return []
    tables = [(name, standardised(t, batch)) for name, ts in encode(log).items() for t in ts]
    perspectives = [name for name, table in tables for _ in table.T]
    if not perspectives:
        return []
    z = np.hstack([table for _, table in tables])
    before = np.arange(SHORTEST, len(z) - SHORTEST + 1)
    gains = z.cumsum(axis=0)[before - 1].T ** 2 / (before * (len(z) - before))
    best = gains.max(axis=1).argmax()
    search = ruptures.KernelCPD(kernel="linear", min_size=SHORTEST).fit(z[:, [best]])
    ends = search.predict(pen=penalty)[:-1]  # the last is the end of the log
    return [{"position": BLOCK * end, "perspective": perspectives[best]} for end in ends]


if __name__ == "__main__":
    driftbench.serve(detect)
