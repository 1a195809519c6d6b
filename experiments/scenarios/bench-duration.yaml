format: 1
description: An activity takes twice as long.
salt: duration
model: random
cases: 2000
warm_up: 200
magnitude: 2
drifts:
  - at: random
    change:
      random: duration
