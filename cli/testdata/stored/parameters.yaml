format: 1
arrivals: exponential(2h)
pools: {archivists: 2}
durations: {Archive: 10m}
