format: 1
description: Amounts rise steadily by 60%.
salt: amount-ramp
model: random
cases: 4000
warm_up: 200
drifts:
  - at: random
    shape: incremental
    over: 800
    change:
      set: {attributes: {amount: x1.6}}
