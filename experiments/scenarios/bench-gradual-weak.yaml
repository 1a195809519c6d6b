format: 1
description: Skipping an activity spreads slowly to 30% of the cases.
salt: gradual-weak
model: random
cases: 4000
warm_up: 200
magnitude: 0.6
drifts:
  - at: random
    shape: gradual
    over: 600
    change:
      random: skippable
