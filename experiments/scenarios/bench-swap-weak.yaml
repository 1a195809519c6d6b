format: 1
description: Two activities are swapped in a fifth of the cases.
salt: swap-weak
model: random
cases: 3000
warm_up: 200
magnitude: 0.2
drifts:
  - at: random
    change:
      random: swap
