format: 1
description: Amounts rise by a fifth.
salt: amount-weak
model: random
cases: 3000
warm_up: 200
magnitude: 0.4
drifts:
  - at: random
    change:
      set: {attributes: {amount: x1.5}}
