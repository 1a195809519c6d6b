# Three shifts round the clock.
format: 1
pools: {"*": {size: x3, shifts: [Mon-Sun 6-14, Mon-Sun 14-22, Mon-Sun 22-6]}}
