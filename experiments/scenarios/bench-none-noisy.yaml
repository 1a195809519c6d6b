format: 1
description: No drift, under heavy noise.
salt: none-noisy
model: random
cases: 3000
warm_up: 200
noise: 0.2
