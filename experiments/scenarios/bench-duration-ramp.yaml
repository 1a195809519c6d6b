format: 1
description: An activity slows down steadily, in a log that is cut off.
salt: duration-ramp
model: random
cases: 4000
warm_up: 200
cut_off: true
drifts:
  - at: random
    shape: incremental
    over: 800
    change:
      random: duration
