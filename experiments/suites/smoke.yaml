format: 1
description: A small cut of the benchmark that runs in seconds, for a first try and for regression tests
scenarios:
  - bench-swap
  - bench-gradual
  - bench-arrivals
  - bench-duration
  - bench-long-term
  - bench-none-heavy
seeds: 5
detectors:
  - scan
  - scan:online=true
  - emd:stride=20
  - lcdd
  - adwin
