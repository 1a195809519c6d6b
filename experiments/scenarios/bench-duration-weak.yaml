format: 1
description: An activity takes a tenth longer.
salt: duration-weak
model: insurance
cases: 3000
warm_up: 200
magnitude: 0.2
drifts:
  - at: random
    change:
      set: {durations: {Prepare Notification Content: x1.5}}
