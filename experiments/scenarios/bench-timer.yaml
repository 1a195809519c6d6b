format: 1
description: Answers to the questionnaire take twice as long.
salt: timer
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: random
    change:
      set: {timers: {Answer arrives: x2}}
