format: 1
description: High claims rise steadily from 40% to 70%.
salt: branch-ramp
model: insurance
cases: 4000
warm_up: 200
drifts:
  - at: random
    shape: incremental
    over: 800
    change:
      set: {branches: {Claim size: {low: 0.3, high: 0.7}}}
