"""simulate, detect and score."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import driftbench
import driftbench_program
from driftbench import _answers


def test_simulate_gives_the_csv() -> None:
    log, truth = driftbench.simulate("bench-channel", seed=3, cases=100)
    words = ["simulate", "bench-channel", "--seed=3", "--cases=100", "--out=-"]
    text = subprocess.check_output([driftbench_program.path(), *words], text=True)
    written = pd.read_csv(io.StringIO(text), dtype={"case_id": str})
    for column in ("start_time", "end_time"):
        written[column] = pd.to_datetime(written[column], format="ISO8601").dt.as_unit("us")
    pd.testing.assert_frame_equal(log, written, check_dtype=False)
    assert list(truth.table["position"]) == truth.positions != []


def test_frames_as_people_have_them() -> None:
    log, truth = driftbench.simulate("bench-insert", cases=1000)
    log.to_csv("log.csv", index=False)
    found = driftbench.detect("log.csv")
    assert driftbench.score(truth, found).f1 == 1
    times = ["start_time", "end_time"]
    mixed = log.assign(case_id=[int(c) if i % 2 else c for i, c in enumerate(log["case_id"])])
    for frame in [
        log,
        driftbench.to_pm4py(log),
        pd.read_csv("log.csv"),
        log.set_index("case_id"),
        log.sort_values("end_time", kind="stable"),
        log.astype({"activity": "category", "resource": object}),
        log.assign(**{t: log[t].dt.tz_localize(None).dt.as_unit("ns") for t in times}),
        log.assign(**{t: log[t].dt.tz_convert("Asia/Tokyo") for t in times}),
        mixed,
        log.assign(bins=pd.cut(np.ones(len(log)), 3), lists=[[1, "a"]] * len(log), none=None),
    ]:
        assert (
            driftbench.detect(frame)
            .table[["position", "time"]]
            .equals(found.table[["position", "time"]])
        )
    assert driftbench.detect(log.rename(columns={"case_id": "x"}), case_column="x") == found


def test_series() -> None:
    steps = pd.Series(np.repeat([0.2, 0.9], 300), index=range(1000, 1600))
    assert driftbench.detect(steps, "adwin").positions == [pytest.approx(300, abs=30)]


def test_errors_and_warnings() -> None:
    log, truth = driftbench.simulate("bose", cases=100)
    with pytest.raises(driftbench.Error, match='unknown scenario "boes"'):
        driftbench.simulate("boes")
    with pytest.raises(driftbench.Error, match=r"^log: .*--activity-column"):
        driftbench.detect(log.rename(columns={"activity": "x"}))
    with pytest.raises(driftbench.Error, match="position 101 is outside"):
        driftbench.score(truth, [101])
    with pytest.raises(TypeError, match="cases takes one value"):
        driftbench.simulate("bose", cases=[100, 200])
    log.loc[0, "activity"] = None
    with pytest.warns(driftbench.ProgramWarning, match="set aside") as caught:
        driftbench.detect(log)
    assert caught[0].filename == __file__


def test_score_of_positions() -> None:
    _, truth = driftbench.simulate("bose", cases=500)
    scores = driftbench.score(truth, np.array([103, 250]), tolerance=10)
    assert (scores.tp, scores.fp, scores.fn, scores.location_error) == (1, 1, 3, 3)
    assert driftbench.score(truth.positions, [103, 250], tolerance=10).f1 == scores.f1


def test_a_function_gets_the_log_as_parquet_has_it() -> None:
    Path("log.csv").write_text(
        "case_id,activity,resource,start_time,end_time,case:vip,case:due,count,cost,note\n"
        "0,Prüfen,Ann,2024-01-01T09:00:00Z,2024-01-01T10:00:00.000001Z,true,1969-05-01T00:00:00Z,-3,1.5,x\n"
        "0,b,,,2024-01-02T10:00:00Z,true,1969-05-01T00:00:00Z,4,,\n"
        "1,b,Bo,,2024-01-03T10:00:00Z,,,5,-2.25,字\n"
        "2,b,Bo,,2024-01-04T10:00:00Z,false,,6,0,y\n"
        "3,,,,,false,,,,\n",
        encoding="utf-8",
    )
    subprocess.run([driftbench_program.path(), "convert", "log.csv", "log.parquet"], check=True)
    driftbench.detect("log.parquet", lambda log: log.to_pickle("given"), order="file")
    pd.testing.assert_frame_equal(pd.read_pickle("given"), pd.read_parquet("log.parquet"))


def test_times_and_curves_in_a_log_of_several_batches() -> None:
    def detector(log: pd.DataFrame) -> object:
        began = log.groupby("case_id")["start_time"].min()
        curves = {"ids": began.dt.hour[::500], "days": began.dt.floor("D").value_counts()}
        return {"detections": [began.iloc[17000], {"position": np.int64(5)}], "curves": curves}

    log, _ = driftbench.simulate("long-term", cases=20000)
    found = driftbench.detect(log, detector, series="curves.csv")
    assert found.positions == [5, 17000]
    curves = pd.read_csv("curves.csv").groupby("curve")
    assert list(curves.get_group("ids")["position"]) == list(range(0, 20000, 500))
    days = curves.get_group("days")
    assert list(days["position"])[1:] == list(days["value"].cumsum())[:-1]


@pytest.mark.parametrize(
    ("found", "written"),
    [
        (None, "[]"),
        (np.int32(7), '[{"position":7}]'),
        (["007", 8.0], '[{"position":7},{"position":8.0}]'),
        (np.array(["2024-03-01"], "datetime64[ns]"), '[{"time":"2024-03-01T00:00:00"}]'),
        ({"position": 1, "interval": (0, 2)}, '[{"position":1,"interval":[0,2]}]'),
        ([{"position": 1, "causes": "why"}], '[{"position":1,"causes":[{"text":"why"}]}]'),
        (pd.DataFrame({"position": [1], "alarm": [np.nan]}), '[{"position":1}]'),
    ],
)
def test_forms_of_an_answer(found: object, written: str) -> None:
    assert _answers.encode(_answers.document(found)["detections"]) == written


def test_a_mask_is_no_answer() -> None:
    with pytest.raises(TypeError, match="no detection"):
        _answers.document(np.array([False, True]))
