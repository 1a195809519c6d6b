# Loan applications, with a loop, a suspicion of fraud, reminders and offers that expire.
format: 1
arrivals: 1h
pools: {clerks: 2, underwriters: 2}
attributes:
  purpose: {values: {car: 40%, home: 35%, other: 25%}, visible: true}
  amount:
    number: lognormal(15000, 9000)
    visible: true
    after:
      Make Offer: {times: "lognormal(0.85, 0.1)"}
who:
  "*": clerks
  Submit Application: []
  Send Reminder: []
  Assess Risk: underwriters
  Investigate Fraud: underwriters
  Make Offer: underwriters
durations:
  Submit Application: gamma(12m, 5m)
  Check Documents: gamma(15m, 6m)
  Assess Risk: lognormal(40m, 15m)
  Investigate Fraud: gamma(1h, 30m)
  Make Offer: gamma(20m, 6m)
  File Contract: gamma(15m, 5m)
  Send Reminder: 5s
  Cancel Offer: gamma(5m, 2m)
  Pay Out: gamma(15m, 4m)
  Decline: gamma(9m, 4m)
loops:
  Check Documents: mixture(0.2 1, 0.6 2, 0.2 3)
events:
  Fraud suspected: 5%
timers:
  Customer signs: exponential(1d)
  Reminder due: 1d
  Offer expires: 3d
branches:
  Decision: {offer: 60%}
