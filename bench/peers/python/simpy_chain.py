"""A chain of tasks that share one pool, simulated with SimPy and written as CSV.

usage: simpy_chain.py CASES LOG.csv

The process is the one in simulate.go. Prints the seconds that it took.
"""

# The peers are installed only to be timed, so their types are not at hand.
# mypy: disable-error-code="import-not-found, import-untyped, untyped-decorator"

import csv
import json
import random
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import simpy

TASKS = [f"Task {number}" for number in range(1, 13)]
CLERKS = 8
ARRIVAL_GAP, SERVICE_MEAN, SERVICE_DEVIATION = 600, 300, 60  # seconds
START = datetime(2024, 1, 1, tzinfo=UTC)


def stamp(seconds: float) -> str:
    return (START + timedelta(seconds=seconds)).isoformat()


def simulate(cases: int, path: str) -> None:
    draw = random.Random(1)
    env = simpy.Environment()
    pool = simpy.Resource(env, CLERKS)
    free = [f"clerks-{number}" for number in range(1, CLERKS + 1)]

    def case(number: int) -> Iterator[simpy.Event]:
        for task in TASKS:
            with pool.request() as turn:
                yield turn
                clerk, start = free.pop(), env.now
                yield env.timeout(max(0, draw.gauss(SERVICE_MEAN, SERVICE_DEVIATION)))
                free.append(clerk)
            log.writerow((number, task, clerk, stamp(start), stamp(env.now)))

    def arrivals() -> Iterator[simpy.Event]:
        for number in range(cases):
            env.process(case(number))
            yield env.timeout(draw.expovariate(1 / ARRIVAL_GAP))

    with open(path, "w", newline="") as file:
        log = csv.writer(file)
        log.writerow(("case_id", "activity", "resource", "start_time", "end_time"))
        env.process(arrivals())
        env.run()


def main(cases: str, path: str) -> None:
    began = time.perf_counter()
    simulate(int(cases), path)
    print(json.dumps({"seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main(*sys.argv[1:])
