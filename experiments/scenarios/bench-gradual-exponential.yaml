format: 1
description: Cases move to another model, quickly at first.
salt: gradual-exponential
model: bose-1
cases: 3000
warm_up: 200
noise: 0.05
drifts:
  - at: random
    shape: gradual
    mixing: exponential
    over: 800
    model: bose-2
