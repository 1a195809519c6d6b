format: 1
description: Four changes in control flow come close together.
salt: frequent
model: {random: {activities: 25, load: 0.5}}
cases: 3000
warm_up: 200
drifts:
  - at: {random: [600, 700]}
    change:
      random: swap
  - at: {random: [1100, 1200]}
    change:
      random: skippable
  - at: {random: [1600, 1700]}
    change:
      random: insert
  - at: {random: [2100, 2200]}
    change:
      random: remove
