# Variant 2 of the insurance-claim model of Bose et al.:
# the high checks in sequence until one fails, and any subset of the notifications.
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
  Notify?: {yes: 0.875}
  Send Notification by e-mail: 0.5
  Send Notification by Phone: 0.5
  Send Notification by Post: 0.5
