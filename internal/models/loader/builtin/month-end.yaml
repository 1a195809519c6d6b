# A rush in the last three days of each month.
format: 1
arrivals: {by_day: {last 3: 1.7}}
