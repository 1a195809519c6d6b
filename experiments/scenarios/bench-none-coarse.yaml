format: 1
description: No drift, in a noisy log of completions to the hour.
salt: none-coarse
model: insurance
cases: 3000
warm_up: 200
noise: 0.05
complete_only: true
coarsen: 1h
