format: 1
description: No drift, in cases that take days and are cut off at both ends.
salt: none-cut
model:
  builtin: insurance
  parameters:
    pools: {clerks: 150}
    durations: {Pay Refund: "lognormal(3d, 1d)"}
cases: 3000
warm_up: 500
cut_off: true
