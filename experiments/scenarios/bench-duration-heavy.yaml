format: 1
description: A check becomes quicker, under heavy load.
salt: duration-heavy
model:
  builtin: insurance
  parameters: {arrivals: 26m}
cases: 3000
warm_up: 2000
drifts:
  - at: random
    change:
      set: {durations: {High Medical History Check: x0.7}}
