# More cases in winter, and fewer in summer.
format: 1
arrivals: {by_month: [1.4, 1.3, 1.1, 1, 0.9, 0.7, 0.6, 0.6, 0.9, 1.1, 1.3, 1.5]}
