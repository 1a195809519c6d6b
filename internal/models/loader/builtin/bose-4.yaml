# Variant 4 of the insurance-claim model of Bose et al.:
# as variant 2, with exactly one notification.
# The branch shares follow their log. The times and the pool are ours.
format: 1

arrivals: exponential(45m)

pools:
  clerks: 12

durations:
  "*": normal(20m, 5m)

branches:
  Claim size: {low: 0.62, high: 0.38}
  Answered?: {yes: 0.64}
  High claim insured?: {yes: 0.45}
  High claim justified?: {yes: 0.55}
