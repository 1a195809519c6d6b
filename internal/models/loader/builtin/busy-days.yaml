# Busy and quiet days.
format: 1
arrivals: {daily_spread: 0.3}
