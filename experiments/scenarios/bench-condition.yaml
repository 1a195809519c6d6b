format: 1
description: Large claims come to be controlled more, and small ones less.
salt: condition
model: insurance
cases: 3000
warm_up: 200
cut_off: true
noise: 0.05
drifts:
  - at: random
    change:
      set: {branches: {Control Claim: [{when: done("High Insurance Check"), then: 0.95}, 0.3]}}
