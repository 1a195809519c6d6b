format: 1
description: A branch comes to depend on an earlier one, and both stay as frequent.
salt: long-term
model: random
cases: 3000
warm_up: 200
drifts:
  - at: random
    change:
      random: long-term
