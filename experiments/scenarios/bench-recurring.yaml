format: 1
description: A change in control flow comes, goes and comes again.
salt: recurring
model: random
cases: 3200
warm_up: 200
noise: 0.1
drifts:
  - at: {random: [700, 1000]}
    shape: recurring
    every: 700
    over: 2100
    change:
      random: control-flow
