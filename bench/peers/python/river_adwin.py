"""ADWIN with river.

usage: river_adwin.py VALUES.csv

Prints how many values had been read at each alarm, and the seconds without reading.
"""

# The peers are installed only to be timed, so their types are not at hand.
# mypy: disable-error-code="import-not-found, import-untyped, untyped-decorator"

import json
import sys
import time

from river.drift import ADWIN


def main(path: str) -> None:
    with open(path) as file:
        next(file)
        values = [float(line) for line in file]

    began = time.perf_counter()
    detector = ADWIN()
    alarms = [seen for seen, value in enumerate(values, 1) if detector.update(value).drift_detected]
    print(json.dumps({"seconds": time.perf_counter() - began, "values": alarms}))


if __name__ == "__main__":
    main(*sys.argv[1:])
