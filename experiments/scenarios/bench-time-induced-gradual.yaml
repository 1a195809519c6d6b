format: 1
description: Calling the difficult claims spreads, and the share of calls stays.
salt: time-induced-gradual
model: insurance
cases: 5000
warm_up: 200
drifts:
  - at: random
    shape: gradual
    over: 500
    change:
      depend: {activity: Send Notification by Phone, when: difficult}
