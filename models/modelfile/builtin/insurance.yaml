# The adapted insurance-claim model of Brockhoff, Uysal and van der Aalst.
# The paper gives the arrivals, the difficult claims and the share of calls.
# The other numbers are ours: the clerks are half busy at 45 minutes between
# arrivals, and nine-tenths busy at 25.
format: 1

arrivals: exponential(45m)

pools:
  clerks: 12

attributes:
  difficult:
    values: {true: 0.2, false: 0.8}

durations:
  Register: normal(20m, 3m)
  Create Questionnaire: normal(15m, 2m)
  Send Questionnaire: normal(10m, 1.5m)
  Receive Questionnaire Response: normal(10m, 1.5m)
  Skip Questionnaire: normal(5m, 1m)
  Low Insurance Check: normal(35m, 4m)
  Low Medical History Check:
    - when: difficult
      then: normal(75m, 8m)
    - normal(30m, 5m)
  High Insurance Check: normal(50m, 6m)
  High Medical History Check: normal(55m, 7m)
  Contact Hospital: normal(40m, 5m)
  Calculate Refund: normal(25m, 3m)
  Pay Refund: normal(15m, 2m)
  Prepare Notification Content: normal(30m, 4m)
  Send Notification by Post: normal(18m, 3m)
  Send Notification by e-mail: normal(12m, 2m)
  Send Notification by Phone: normal(20m, 3m)
  Archive: normal(15m, 2m)
  Control Claim: normal(40m, 5m)

# An answer counts only if it comes first, so slower cases get more answers.
timers:
  Answer arrives: exponential(3h)
  Case moves on:
    until: done("Prepare Notification Content")

branches:
  Claim size: {low: 0.6, high: 0.4}
  Low claim insured?: {yes: 0.9}
  Low claim justified?: {yes: 0.9}
  High claim insured?: {yes: 0.9}
  High claim justified?: {yes: 0.9}
  Hospital confirms?: {yes: 0.9}
  Send Notification by Post: 0.5
  Send Notification by Phone: 0.5
  Control Claim: 0.7
