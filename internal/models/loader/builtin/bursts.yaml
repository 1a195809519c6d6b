# An hour with six times the cases, about once a day.
format: 1
arrivals: {bursts: {every: 1d, lasts: 1h, factor: 6}}
