# Purchasing, from requisition to payment.
format: 1
arrivals: 1h
pools: {buyers: 2, accountants: 2}
attributes:
  category: {values: {office: 45%, parts: 35%, services: 20%}, visible: true}
  amount: {number: "lognormal(800, 900)", visible: true}
who:
  "*": buyers
  Create Requisition: []
  Approve by Rule: []
  Receive Invoice: accountants
  Match Invoice: accountants
  Pay by Card: accountants
  Pay by Transfer: accountants
durations:
  Create Requisition: lognormal(8m, 3m)
  Approve by Manager: gamma(20m, 8m)
  Approve by Rule: 5s
  Request Quote: gamma(40m, 15m)
  Order from Catalogue: gamma(9m, 4m)
  Receive Goods: gamma(20m, 8m)
  Receive Invoice: gamma(9m, 4m)
  Match Invoice: lognormal(30m, 12m)
  Pay by Card: gamma(12m, 4m)
  Pay by Transfer: gamma(16m, 5m)
timers:
  Goods arrive: gamma(1d, 12h)
  Invoice arrives: gamma(1d, 12h)
branches:
  Approve by Manager: 50%
  Request Quote: 50%
  Pay by Card: 50%
