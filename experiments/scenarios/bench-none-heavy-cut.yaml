format: 1
description: No drift, under heavy load and cut off at both ends.
salt: none-heavy-cut
model:
  builtin: insurance
  parameters: {arrivals: 26m}
cases: 3000
warm_up: 2000
cut_off: true
