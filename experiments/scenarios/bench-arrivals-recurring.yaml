format: 1
description: Arrivals slow down for a season, in office hours.
salt: arrivals-recurring
model:
  builtin: insurance
  parameters:
    arrivals: {every: 40m, calendar: Mon-Fri 08:00-18:00}
    pools: {clerks: {calendar: Mon-Fri 09:00-17:00}}
cases: 3000
warm_up: 500
drifts:
  - at: {random: [900, 1300]}
    shape: recurring
    every: 900
    over: 1800
    change:
      set: {arrivals: 100m}
