format: 1
description: No drift, under heavy noise.
model: random
cases: 3000
warm_up: 200
noise: 0.2
