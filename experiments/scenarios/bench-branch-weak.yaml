format: 1
description: Calls rise from 50% to 62%.
salt: branch-weak
model: insurance
cases: 4000
warm_up: 200
magnitude: 0.4
drifts:
  - at: random
    change:
      set: {branches: {Send Notification by Phone: 0.8}}
