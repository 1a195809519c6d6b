format: 1
description: Two activities are swapped.
salt: swap
model: random
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      random: swap
