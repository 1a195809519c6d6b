format: 1
description: Three small edits add up.
salt: edits
model: insurance
cases: 3000
warm_up: 200
drifts:
  - at: random
    shape: incremental
    over: 400
    change:
      - skippable: {activity: Archive, probability: 0.3}
      - insert: {activity: Check Address, before: Send Notification by Post}
      - swap: [Calculate Refund, Pay Refund]
