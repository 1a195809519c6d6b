format: 1
description: A change in control flow spreads at a steady rate.
salt: gradual
model: random
cases: 3000
warm_up: 200
drifts:
  - at: random
    shape: gradual
    over: 600
    change:
      random: control-flow
