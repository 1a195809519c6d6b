format: 1
description: Changes in a machine's working time, in the public logs of Sato et al.; needs --data
logs:
  - layout: manufacturing
tolerance: 25

# The logs have one variant, so only detectors that read times take part. Those
# that watch one signal are told where to look.
detectors:
  - scan
  - scan:online=true
  - emd:time=service
  - adwin:signal=service,activity=Machine_Operating
  - cusum:signal=service,activity=Machine_Operating
  - page-hinkley:signal=service,activity=Machine_Operating
  - kifer:signal=service,activity=Machine_Operating,window=40
  - never
  - periodic:every=100
