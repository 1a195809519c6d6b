format: 1
description: No drift, in a model with many variants.
salt: none-large
model: {random: {activities: 40}}
cases: 2000
warm_up: 200
