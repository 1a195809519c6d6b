format: 1
description: No drift, in a random model under heavy load.
salt: none-heavy-random
model: {random: {load: 0.9}}
cases: 3000
warm_up: 2000
