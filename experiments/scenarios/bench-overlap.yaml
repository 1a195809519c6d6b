format: 1
description: Arrivals slow down while a change in control flow spreads.
salt: overlap
model: random
cases: 4000
warm_up: 200
noise: 0.05
drifts:
  - at: {random: [900, 1200]}
    shape: gradual
    over: 1200
    change:
      random: control-flow
  - at: {random: [1600, 1700]}
    change:
      set: {arrivals: x1.5}
