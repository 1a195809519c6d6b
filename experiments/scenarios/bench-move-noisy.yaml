format: 1
description: An activity is moved or duplicated, under heavy noise.
salt: move-noisy
model: {random: {activities: 25}}
cases: 3000
warm_up: 200
noise: 0.2
drifts:
  - at: random
    change:
      random: [move, duplicate]
