format: 1
description: Every detector on logs with the habits of real organisations, and on changes of 12, 8 and 5 standard errors
seeds: 20
tuning_seeds: 3

# docs/hard.md gives the statistic behind each strength, and the reason for the tolerances.
scenarios:
  - hard-none-*
  - {scenario: hard-spread, strengths: {12: 1.19, 8: 0.662, 5: 0.38}}
  - {scenario: hard-tail, strengths: {12: 0.97, 8: 0.527, 5: 0.259}, tolerance: 350}
  - {scenario: hard-modes, strengths: {12: 0.892, 8: 0.621, 5: 0.4}}
  - {scenario: hard-segment, strengths: {12: 1.33, 8: 0.769, 5: 0.427}}
  - {scenario: hard-xor, strengths: {12: 1.03, 8: 0.721, 5: 0.462}}
  - {scenario: hard-order, strengths: {12: 1.05, 8: 0.728, 5: 0.458}}
  - {scenario: hard-loops, strengths: {12: 0.88, 8: 0.594, 5: 0.374}}
  - {scenario: hard-batching, strengths: {12: 0.9, 8: 0.602, 5: 0.369}}
  - {scenario: hard-queue, strengths: {12: 0.866, 8: 0.428, 5: 0.186}}
  - {scenario: hard-hours, strengths: {12: 0.783, 8: 0.393, 5: 0.163}, tolerance: 300}
  - {scenario: hard-handovers, strengths: {12: 1.14, 8: 0.766, 5: 0.477}}
  - {scenario: hard-later-values, strengths: {12: 1.04, 8: 0.703, 5: 0.444}}
  - {scenario: hard-volume-hours, strengths: {12: 1.02, 8: 0.583, 5: 0.328}}
  - {scenario: hard-volume-dates, strengths: {12: 1.03, 8: 0.572, 5: 0.318}}
  - {scenario: hard-service-load, strengths: {12: 1.01, 8: 0.686, 5: 0.433}}
  - {scenario: hard-ramp-duration, strengths: {12: 1.08, 8: 0.708, 5: 0.435}}
  - {scenario: hard-ramp-branch, strengths: {12: 0.879, 8: 0.628, 5: 0.411}}
  - {scenario: hard-episode-30, strengths: {12: 1.02, 8: 0.584, 5: 0.326}, tolerance: 15}
  - {scenario: hard-episode-100, strengths: {12: 0.922, 8: 0.697, 5: 0.463}, tolerance: 50}
  - {scenario: hard-alternation, strengths: {12: 0.592, 8: 0.393, 5: 0.203}, tolerance: 30}
  - {scenario: hard-wear-12, name: hard-wear, strengths: {12: 1}, tolerance: 100}
  - {scenario: hard-wear-8, name: hard-wear, strengths: {8: 1}, tolerance: 100}
  - {scenario: hard-wear-5, name: hard-wear, strengths: {5: 1}, tolerance: 100}
  - {scenario: hard-near-start, strengths: {12: 1.07, 8: 0.726, 5: 0.451}, tolerance: 70}
  - {scenario: hard-near-end, strengths: {12: 1.47, 8: 0.744, 5: 0.396}, tolerance: 50}
  - {scenario: hard-seasons-branch, strengths: {12: 0.963, 8: 0.666, 5: 0.421}, tolerance: 250}
  - {scenario: hard-seasons-volume, strengths: {12: 1.04, 8: 0.609, 5: 0.349}, tolerance: 250}
  - {scenario: hard-mixed-duration, strengths: {12: 1.01, 8: 0.676, 5: 0.42}}
  - {scenario: hard-mixed-insert, strengths: {12: 0.974, 8: 0.478, 5: 0.199}}
  - {scenario: hard-mixed-boundary, strengths: {12: 0.887, 8: 0.522, 5: 0.293}}
  - {scenario: hard-wide, strengths: {12: 1.01, 8: 0.641, 5: 0.312}, tolerance: 30}

detectors:
  - scan
  - scan:online=true
  - emd:time=auto,stride=20

  # The field's baselines. Windows keep their defaults, which shrink to fit the shortest logs.
  - j-measure
  - window-count
  - prodrift
  - martjushev
  - {detector: graph-metrics, grid: {p: [0.01, 0.0001, 0.000001]}}
  - rinv
  - {detector: lcdd, grid: {support: [2, 5, 10, 20]}}

  # Stream detectors, each on the signal that suits it best.
  - {detector: adwin, grid: {signal: &signals [auto, inter-arrival, prediction-error]}}
  - {detector: cusum, grid: {signal: *signals}}
  - {detector: page-hinkley, grid: {signal: *signals}}
  - {detector: kifer, grid: {signal: *signals}}
  - spc
  - klinkenberg

  # The floor.
  - never
  - {detector: periodic, grid: {every: [400, 800, 1600, 2400]}}
