format: 1
description: No drift, in a random model.
salt: none
model: random
cases: 3000
warm_up: 200
