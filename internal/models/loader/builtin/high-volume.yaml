# Eight times the cases, and seven times the people.
format: 1
arrivals: x0.125
pools: {"*": x7}
