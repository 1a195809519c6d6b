format: 1
description: Payments pass bit by bit to a new team.
salt: who-gradual
model: insurance
cases: 3000
warm_up: 200
noise: 0.1
drifts:
  - at: random
    shape: gradual
    over: 600
    change:
      set: {pools: {cashiers: 2}, who: {Pay Refund: cashiers}}
