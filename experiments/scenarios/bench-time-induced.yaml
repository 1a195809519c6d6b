format: 1
description: A branch comes to depend on how long an earlier activity took.
salt: time-induced
model: random
cases: 3000
warm_up: 200
drifts:
  - at: random
    change:
      random: time-induced
