format: 1
description: Quicker archiving spreads, in a log of completions to the minute.
salt: duration-gradual
model: insurance
cases: 3000
warm_up: 200
complete_only: true
coarsen: 1m
drifts:
  - at: random
    shape: gradual
    over: 500
    change:
      set: {durations: {Archive: x0.7}}
