format: 1
description: A team grows to twice its size, one by one.
salt: pool-ramp
model: random
cases: 3000
warm_up: 200
drifts:
  - at: random
    shape: incremental
    over: 500
    scope: running
    change:
      set: {pools: {team-1: x2}}
