"""Tables with DuckDB, on two cores.

usage: duckdb_tables.py read TABLE | convert CSV PARQUET | prepare CSV FOLDER

read and convert print their seconds, and the numbers of cases and rows.
prepare saves a log as others would, for both sides to read.
"""

# The peers are installed only to be timed, so their types are not at hand.
# mypy: disable-error-code="import-not-found, import-untyped"

import json
import os
import sys
import time

import duckdb

WITH_ATTRIBUTES = """
    select 'Order-' || case_id as case_id, * exclude (case_id),
        ['web', 'phone, mobile', 'shop'][1 + (hash(case_id) % 3)::int] as "case:channel",
        hash(case_id + 1) % 1000000 / 100 as "case:amount",
        hash(rowid) % 10000000 / 100 as cost,
        (hash(rowid + 7) % 20)::int as items,
        'site ' || hash(rowid + 9) % 50 as site
    from log
"""


def main(job: str, source: str, target: str = "") -> None:
    db = duckdb.connect(config={"threads": 2})
    db.execute("set enable_progress_bar = false")
    began = time.perf_counter()
    if job == "convert":
        db.read_csv(source).write_parquet(target)
        db.read_parquet(target).create_view("log")
    else:
        (db.read_csv if source.lower().endswith(".csv") else db.read_parquet)(source).create("log")
    seconds = time.perf_counter() - began
    if job == "prepare":
        os.chdir(target)
        db.table("log").write_parquet("duckdb.parquet")
        db.table("log").to_arrow_table().to_pandas().to_parquet("pandas.parquet")
        quoted = 'case_id, activity, resource, "case:channel", site'
        db.execute(f"copy ({WITH_ATTRIBUTES}) to 'attributes.csv' (force_quote ({quoted}))")
    counts = db.sql("select count(distinct case_id), count(*) from log").fetchone()
    print(json.dumps({"seconds": seconds, "values": counts}))


if __name__ == "__main__":
    main(*sys.argv[1:])
