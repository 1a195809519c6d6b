format: 1
description: Cases arrive a little more slowly.
salt: arrivals-weak
model: random
cases: 4000
warm_up: 200
magnitude: 0.5
drifts:
  - at: random
    change:
      set: {arrivals: x1.6}
