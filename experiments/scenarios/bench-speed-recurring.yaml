format: 1
description: The clerks slow down for a while.
salt: speed-recurring
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: {random: [800, 1200]}
    shape: recurring
    every: 900
    over: 1800
    scope: running
    change:
      set: {pools: {clerks: {speed: 0.8}}}
