format: 1
description: No drift, in the first Bose model.
salt: none-bose
model: bose-1
cases: 3000
warm_up: 200
