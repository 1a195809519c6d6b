"""Logs with pm4py's column names, into driftbench and out of it."""

import driftbench
import pandas as pd


def new_variants(log: pd.DataFrame, warm_up: int = 1000) -> list[pd.Timestamp]:
    """A detector that is written for pm4py's columns: when did the first new variant begin?"""
    cases = driftbench.to_pm4py(log).groupby("case:concept:name")  # in order, as the ids sort
    variants = cases["concept:name"].agg(frozenset)
    is_new = ~variants.isin(variants.iloc[:warm_up])
    return list(cases["start_timestamp"].min()[is_new].head(1))


if __name__ == "__main__":
    simulated, truth = driftbench.simulate("bench-insert")
    # Your own would be `log = pm4py.read_xes("log.xes")`.
    log = driftbench.to_pm4py(simulated)
    print(list(log.columns), truth, sep="\n")
    print("scan:", driftbench.detect(log))
    print("new_variants:", driftbench.detect(log, new_variants))
