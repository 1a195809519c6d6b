format: 1
description: A small cut of the benchmark that runs in seconds, for a first try and for regression tests
seeds: 5
scenarios:
  - bose
  - steady
detectors:
  - emd
  - adwin
  - never
