format: 1
description: Difficult claims, which the log does not mark, spread from 20% to 50%.
salt: difficult
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: random
    shape: gradual
    over: 400
    change:
      set: {attributes: {difficult: {values: {true: 0.5, false: 0.5}}}}
