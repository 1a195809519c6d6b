# A lot number and a posting week.
format: 1
attributes:
  lot: {every: 150}
  period: {every: week}
