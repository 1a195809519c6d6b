# Day and night shifts that change places each week.
format: 1
pools: {"*": {size: x2, shifts: [Mon-Sun 6-18, Mon-Sun 18-6], rota: 1w}}
