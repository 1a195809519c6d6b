format: 1
description: A sequence becomes parallel or a choice, or a block becomes a sequence.
salt: regroup
model: random
cases: 3000
warm_up: 200
complete_only: true
drifts:
  - at: random
    change:
      random: [parallel, choice, sequence]
