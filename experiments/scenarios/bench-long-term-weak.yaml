format: 1
description: High claims are controlled less, and low ones more.
salt: long-term-weak
model: insurance
cases: 4000
warm_up: 200
magnitude: 0.6
drifts:
  - at: random
    change:
      depend: {activity: Control Claim, on: High Insurance Check, probability: 0.25, share: 0.4}
