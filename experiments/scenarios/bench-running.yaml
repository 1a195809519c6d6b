format: 1
description: A step is inserted for running cases, which take days.
salt: running
model:
  builtin: insurance
  parameters:
    pools: {clerks: 150}
    durations: {Pay Refund: "lognormal(3d, 1d)"}
cases: 3000
warm_up: 500
drifts:
  - at: random
    scope: running
    change:
      insert: {activity: Approve Archiving, before: Archive}
