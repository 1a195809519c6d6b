format: 1
description: No drift, in a random model with working hours.
salt: none-hours-random
model:
  random: {load: 0.5}
  parameters:
    arrivals: {calendar: Mon-Sat 07:00-19:00}
    pools: {"*": {calendar: Mon-Sat 08:00-18:00}}
cases: 3000
warm_up: 500
