format: 1
description: A help desk gains a review, takes longer over triage, and serves more businesses.
model: helpdesk
cases: 12000
drifts:
  - at: 3500
    change:
      - insert: {activity: Review, after: Resolve, duration: "gamma(12m, 4m)"}
      - set: {branches: {Survey?: {yes: 10%}}}
  - at: 7000
    change:
      set: {durations: {Triage: "normal(21m, 5m)"}}
  - at: 9500
    change:
      set: {attributes: {tier: {values: {standard: 50%, business: 45%, premium: 5%}, visible: true}}}
