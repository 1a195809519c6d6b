format: 1
description: A new activity appears, in series, for some cases or in parallel.
salt: insert
model: random
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      random: [insert, insert-conditional, insert-parallel]
