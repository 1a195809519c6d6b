format: 1
description: Every kind of entry that a run file holds
scenarios:
  - {scenario: scenario.yaml, magnitude: [0.5, 1], twin: true}
seeds: [3, 4]
tuning_seeds: 1
tolerance: 20
match: position
timeout: 1m
curves: first
detectors:
  - scan
  - emd:windows=100,stride=50
  - p:version=1
  - {detector: periodic, grid: {every: [90, 200]}}
