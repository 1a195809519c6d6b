format: 1
description: Each kind of drift, planted at three sizes in the cases of a real log, beside logs of the same cases with no drift
planted: # --data names the log, or a folder of logs
  strengths: {50%: 0.5, 20%: 0.2, 5%: 0.05}
  most_cases: 4000
seeds: 5
detectors:
  - all
  - scan:online=true
