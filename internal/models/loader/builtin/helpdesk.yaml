# A help desk with two levels of support.
format: 1
arrivals: 1h
pools: {agents: 2, specialists: 2}
attributes:
  channel: {values: {portal: 50%, mail: 30%, phone: 20%}, visible: true}
  tier: {values: {standard: 70%, business: 25%, premium: 5%}, visible: true}
who: {"*": agents, Log Ticket: [], Investigate: specialists}
durations:
  Log Ticket: gamma(2m, 30s)
  Triage: normal(15m, 2m)
  Resolve: gamma(35m, 15m)
  Investigate: gamma(2h, 1h)
  Ask Customer: gamma(10m, 4m)
  Close Ticket: lognormal(10m, 3m)
  Call Back: gamma(9m, 4m)
timers:
  Customer answers: exponential(4h)
branches:
  Level:
    - {when: channel == "phone", then: {second: 15%}}
    - {second: 40%}
  Enough known?: {no: 25%}
  Survey?: {yes: 30%}
