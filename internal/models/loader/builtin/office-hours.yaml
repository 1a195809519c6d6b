# Cases and work from Monday to Friday, 8 to 18, with as many cases in a working day as a whole day had.
format: 1
arrivals: {every: x0.4, calendar: Mon-Fri 08:00-18:00}
pools: {"*": {size: x2.5, calendar: Mon-Fri 08:00-18:00}}
