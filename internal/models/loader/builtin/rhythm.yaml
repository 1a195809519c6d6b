# Arrivals that follow the hour and the weekday.
format: 1
arrivals:
  by_hour: {9-12: 1.5, 14-16: 1.3, 22-6: 0.4}
  by_weekday: {Mon: 1.3, Sat-Sun: 0.5}
