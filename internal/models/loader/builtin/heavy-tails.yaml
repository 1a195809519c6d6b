# Three in a hundred service times are on a scale ten times that of the others.
format: 1
durations: {"*": "tail(3%, 10)"}
