format: 1
description: Cases arrive half as fast again.
salt: arrivals
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: random
    change:
      set: {arrivals: 30m}
