format: 1
description: The probability of a branch moves by 0.3.
salt: branch
model: random
cases: 3000
warm_up: 200
drifts:
  - at: random
    change:
      random: branch
