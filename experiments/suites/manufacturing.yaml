format: 1
description: Changes in a machine's working time, in the public logs of Sato et al.
logs:
  - layout: manufacturing # --data names the folder
tolerance: 25

# The changes are in time alone, so only detectors that read times take part. Those
# that watch one signal are told where to look, and get a grid for logs this short.
detectors:
  - scan
  - scan:online=true
  - emd:time=service
  - {detector: "adwin:signal=service,activity=Machine_Operating", grid: {delta: [0.0001, 0.002, 0.05, 0.3]}}
  - {detector: "cusum:signal=service,activity=Machine_Operating", grid: &rates {rate: [0.000001, 0.0001, 0.01, 0.1]}}
  - {detector: "page-hinkley:signal=service,activity=Machine_Operating", grid: *rates}
  - {detector: "kifer:signal=service,activity=Machine_Operating", grid: {window: [25, 50, 100]}}
  - never
  - periodic
