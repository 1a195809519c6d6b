format: 1
description: One team works a little faster.
salt: speed-weak
model: random
cases: 3000
warm_up: 200
magnitude: 0.2
drifts:
  - at: random
    change:
      set: {pools: {team-2: {speed: 1.25}}}
