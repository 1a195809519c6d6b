# The adapted insurance-claim model of Brockhoff, Uysal and van der Aalst.
# The paper gives the arrivals, the difficult claims and the share of calls.
# The other numbers are ours: the clerks are half busy at 45 minutes between
# arrivals, and nine-tenths busy at 25. docs/paper.md gives the reasons.
format: 1

arrivals: exponential(45m)

pools:
  clerks: 6

attributes:
  difficult:
    values: {true: 0.2, false: 0.8}

# People's work takes a normal time. What a clerk only sets off takes a fixed one.
durations:
  Register: normal(18m, 2m)
  Create Questionnaire: 15s
  Send Questionnaire: 15s
  Receive Questionnaire Response: normal(5m, 45s)
  Skip Questionnaire: 15s
  Low Insurance Check: 1m
  Low Medical History Check:
    - when: difficult
      then: normal(40m, 4m)
    - normal(17m, 3m)
  High Insurance Check: normal(25m, 3m)
  High Medical History Check: normal(30m, 3m)
  Contact Hospital: normal(20m, 2m)
  Calculate Refund: normal(15m, 90s)
  Pay Refund: normal(10m, 1m)
  Prepare Notification Content: normal(15m, 2m)
  Send Notification by Post: 1m
  Send Notification by e-mail: 30s
  Send Notification by Phone: normal(12m, 90s)
  Archive: normal(12m, 90s)
  Control Claim: normal(20m, 2m)

# An answer counts only if it comes first, so slower cases get more answers.
timers:
  Answer arrives: exponential(150m)
  Case moves on:
    until: done("Prepare Notification Content")

branches:
  Claim size: {low: 0.6, high: 0.4}
  Low claim insured?: {yes: 0.98}
  Low claim justified?: {yes: 0.95}
  High claim insured?: {yes: 0.95}
  High claim justified?: {yes: 0.95}
  Hospital confirms?: {yes: 0.95}
  Send Notification by Post: 0.1
  Send Notification by Phone: 0.5
  Control Claim: 0.7
