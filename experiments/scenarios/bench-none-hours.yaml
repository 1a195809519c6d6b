format: 1
description: No drift, in office hours.
salt: none-hours
model:
  builtin: insurance
  parameters:
    arrivals: {every: 40m, calendar: Mon-Fri 08:00-18:00}
    pools: {clerks: {calendar: Mon-Fri 09:00-17:00}}
cases: 3000
warm_up: 500
