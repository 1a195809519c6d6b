format: 1
description: Every detector on every kind of drift, and on logs with none; settings are tuned on some seeds and reported on others
scenarios: bench-*
seeds: 5
tuning_seeds: 3

detectors:
  - scan
  - scan:online=true
  - {detector: emd, grid: {time: [none, sojourn, auto]}} # auto is service times, where a log has them

  # The field's baselines. Two windows of 1,000 cases fill the shortest logs.
  - {detector: j-measure, grid: {window: [100, 200, 400, 800, 1000]}}
  - {detector: window-count, grid: {window: [100, 200, 400, 800, 1000]}}
  - {detector: prodrift, grid: {window: [100, 200, 400]}}
  - {detector: martjushev, grid: {max-window: [200, 400, 800, 1600]}}
  - {detector: graph-metrics, grid: {p: [0.01, 0.0001, 0.000001]}}
  - {detector: rinv, grid: {mrid: [100, 200, 400, 800]}}
  - {detector: lcdd, grid: {support: [5, 10, 20, 40]}}

  # Stream detectors, each on the signal that suits it best.
  - {detector: adwin, grid: {signal: &signals [auto, cycle-time, inter-arrival, length, prediction-error]}}
  - {detector: cusum, grid: {signal: *signals}}
  - {detector: page-hinkley, grid: {signal: *signals}}
  - {detector: kifer, grid: {signal: *signals}}
  - {detector: spc, grid: {drift: [2, 3, 4]}} # 2 is the warning level, and so the least
  - {detector: klinkenberg, grid: {band: [1, 2, 4, 6]}}

  # The floor.
  - never
  - {detector: periodic, grid: {every: [400, 800, 1600, 2400]}}
