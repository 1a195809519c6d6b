# The adapted insurance-claim model of Brockhoff, Uysal and van der Aalst.
# The paper gives the arrivals, the difficult claims and the share of calls.
# The other numbers are ours: the clerks are half busy at 45 minutes between
# arrivals, and nine-tenths busy at 25. docs/paper.md gives the reasons.
format: 1

arrivals: exponential(45m)

pools:
  clerks: 12

attributes:
  difficult:
    values: {true: 0.2, false: 0.8}

# People's work takes a normal time. What a clerk only sets off takes a fixed one.
durations:
  Register: normal(35m, 4m)
  Create Questionnaire: 30s
  Send Questionnaire: 30s
  Receive Questionnaire Response: normal(10m, 1.5m)
  Skip Questionnaire: 30s
  Low Insurance Check: 2m
  Low Medical History Check:
    - when: difficult
      then: normal(80m, 8m)
    - normal(35m, 6m)
  High Insurance Check: normal(50m, 6m)
  High Medical History Check: normal(60m, 7m)
  Contact Hospital: normal(40m, 5m)
  Calculate Refund: normal(30m, 3m)
  Pay Refund: normal(20m, 2m)
  Prepare Notification Content: normal(30m, 4m)
  Send Notification by Post: 2m
  Send Notification by e-mail: 1m
  Send Notification by Phone: normal(25m, 3m)
  Archive: normal(25m, 3m)
  Control Claim: normal(40m, 5m)

# An answer counts only if it comes first, so slower cases get more answers.
timers:
  Answer arrives: exponential(5h)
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
