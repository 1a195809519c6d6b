format: 1
description: An activity is removed or substituted, under noise.
salt: remove
model: random
cases: 2000
warm_up: 200
noise: 0.05
drifts:
  - at: random
    change:
      random: [remove, substitute]
