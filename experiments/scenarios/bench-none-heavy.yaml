format: 1
description: No drift, under heavy load.
salt: none-heavy
model:
  builtin: insurance
  parameters: {arrivals: 26m}
cases: 4000
warm_up: 2000
