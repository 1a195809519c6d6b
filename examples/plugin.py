"""Reports the position where the mean trace length shifts most, if that is clear."""

import csv
import json
import sys
from collections import Counter
from itertools import accumulate
from statistics import pstdev

settings: dict[str, str] = dict(arg.split("=", 1) for arg in sys.argv[2:])
with open(sys.argv[1], newline="", encoding="utf-8") as log:
    rows: Counter[str] = Counter(row["case_id"] for row in csv.DictReader(log))
lengths: list[int] = list(rows.values())  # the cases come in order
n, total, spread = len(lengths), sum(lengths), pstdev(lengths) or 1.0
shifts: list[float] = [abs(s - total * p / n) for p, s in enumerate(accumulate(lengths), 1)]
score: float = max(shifts) / (spread * n**0.5)
found: list[dict[str, float]] = [{"position": shifts.index(max(shifts)) + 1, "score": score}]
clear: bool = score > float(settings.get("threshold", 1.63))  # 1% for independent cases
json.dump({"format": 1, "cases": n, "detections": found if clear else []}, sys.stdout)
