format: 1
description: An activity passes to the other team, within working hours.
salt: who
model:
  random: {load: 0.5}
  parameters:
    arrivals: {calendar: Mon-Sat 07:00-19:00}
    pools: {"*": {calendar: Mon-Sat 08:00-18:00}}
cases: 3000
warm_up: 500
drifts:
  - at: random
    change:
      random: who
