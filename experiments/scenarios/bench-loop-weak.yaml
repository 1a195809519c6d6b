format: 1
description: A refund is now and then calculated again.
salt: loop-weak
model: insurance
cases: 3000
warm_up: 200
magnitude: 0.2
drifts:
  - at: random
    change:
      loopable: Calculate Refund
