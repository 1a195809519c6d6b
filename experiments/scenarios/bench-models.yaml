format: 1
description: The notifications of the Bose model change twice.
salt: models
model: bose-3
cases: 4000
warm_up: 200
drifts:
  - at: {random: [1000, 1500]}
    model: bose-4
  - at: {random: [2500, 3000]}
    model: bose-5
