format: 1
description: Two of the six clerks leave.
salt: pool-size
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: random
    scope: running
    change:
      set: {pools: {clerks: 4}}
