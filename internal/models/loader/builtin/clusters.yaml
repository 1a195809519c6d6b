# Runs of about eight like cases.
format: 1
arrivals: {clusters: 8}
