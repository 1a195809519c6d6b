# The changes of the suite hard, whose file gives their magnitudes; see docs/hard.md.
---
name: hard-spread
description: A service time spreads, and keeps its mean.
salt: spread
model: helpdesk
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {durations: {Triage: spread(1.5)}}
---
name: hard-tail
description: A service time grows a tail, and keeps its mean.
salt: tail
model: hospital
cases: 3500
warm_up: 200
drifts:
  - at: random
    change:
      set: {durations: {Admit: "mixture(0.88 normal(28m, 4m), 0.12 lognormal(44m40s, 3m))"}}
---
name: hard-modes
description: A service time parts into two modes, and keeps its mean and spread.
salt: modes
model: hospital
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {durations: {Admit: modes(0.92)}}
---
name: hard-segment
description: A task slows for the 5% of cases that are premium.
salt: segment
model: helpdesk
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {durations: {Close Ticket: [{when: tier == "premium", then: x1.8}]}}
---
name: hard-xor
description: A branch comes to depend on the exclusive-or of two earlier ones, and on neither alone.
salt: xor
model: purchasing
cases: 2000
warm_up: 200
drifts:
  - at: random
    perspectives: [dependency]
    change:
      set: {branches: {Pay by Card: [{when: count("Approve by Manager") != count("Request Quote"), then: 75%}, 25%]}}
---
name: hard-order
description: Two distant activities change their order, and what directly follows what stays as frequent.
salt: order
model: hospital
cases: 2000
warm_up: 200
drifts:
  - at: random
    description: Scan comes before Biopsy more often
    perspectives: [control-flow]
    change:
      set:
        branches:
          Next step:
            - {when: count("Ward Round") == 2, then: {medication: 1}}
            - {when: count("Ward Round") == 4, then: {home: 1}}
            - {when: done("Biopsy"), then: {scan: 1}}
            - {when: done("Scan"), then: {biopsy: 1}}
            - {scan: 70%, biopsy: 30%}
---
name: hard-loops
description: The number of runs of a loop spreads, and keeps its mean.
salt: loops
model: loans
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {loops: {Check Documents: "mixture(0.35 1, 0.3 2, 0.35 3)"}}
---
name: hard-batching
description: More invoices wait for the daily batch.
salt: batching
model: {builtin: purchasing, parameters: [{batches: {Match Invoice: {at: "16:00", share: 30%}}}]}
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {batches: {Match Invoice: {share: 60%}}}
---
name: hard-queue
description: A busy queue comes to serve some of its newest tasks first.
salt: queue
model:
  builtin: helpdesk
  parameters:
    - pools: {dispatchers: 1}
    - who: {Triage: dispatchers}
    - durations: {Triage: "gamma(48m, 16m)"}
cases: 2000
warm_up: 400
drifts:
  - at: random
    scope: running
    change:
      set: {pools: {dispatchers: {queue: {last-in: 25%}}}}
---
name: hard-hours
description: The specialists stay later.
salt: hours
model:
  builtin: helpdesk
  parameters:
    - office-hours
    - pools: {specialists: {size: 10, calendar: Mon-Fri 08:00-15:00}}
cases: 3000
warm_up: 200
drifts:
  - at: random
    scope: running
    change:
      set: {pools: {specialists: {calendar: {hours: Mon-Fri 08:00-18:00}}}}
---
name: hard-handovers
description: People hand more cases to a favourite colleague, and keep fewer.
salt: handovers
model:
  builtin: helpdesk
  parameters:
    - pools: {agents: 5}
    - handovers: {Close Ticket: {keep: 50%, favourite: 10%, from: Triage}}
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {handovers: {Close Ticket: {keep: 30%, favourite: 30%, from: Triage}}}
---
name: hard-later-values
description: Offers are a smaller part of the amount that was asked for.
salt: later-values
model: loans
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {attributes: {amount: {after: {Make Offer: x0.92}}}}
---
name: hard-volume-hours
description: Fewer cases arrive, under office hours.
salt: volume-hours
model: {builtin: helpdesk, parameters: [office-hours]}
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {arrivals: x1.8}
---
name: hard-volume-dates
description: Fewer cases arrive, in a log that has dates only.
salt: volume-dates
model: purchasing
cases: 2000
warm_up: 200
coarsen: 1d
complete_only: true
drifts:
  - at: random
    change:
      set: {arrivals: x1.8}
---
name: hard-service-load
description: A task with a long queue gets quicker, in a log with no start times.
salt: service-load
model:
  builtin: helpdesk
  parameters:
    - pools: {dispatchers: 1}
    - who: {Triage: dispatchers}
    - durations: {Triage: "gamma(48m, 16m)"}
cases: 2000
warm_up: 400
complete_only: true
drifts:
  - at: random
    change:
      set: {durations: {Triage: x0.83}}
---
name: hard-ramp-duration
description: A task slows over four fifths of the log.
salt: ramp-duration
model: insurance
cases: 1500
warm_up: 200
drifts:
  - at: {random: [100, 200]}
    shape: incremental
    over: 1200
    change:
      set: {durations: {Register: x1.1}}
---
name: hard-ramp-branch
description: Quotes become rarer over four fifths of the log.
salt: ramp-branch
model: purchasing
cases: 2000
warm_up: 200
drifts:
  - at: {random: [100, 300]}
    shape: gradual
    over: 1600
    change:
      set: {branches: {Request Quote: 10%}}
---
name: hard-episode-30
description: A task is slow for 30 cases.
salt: episode-30
model: purchasing
cases: 1500
warm_up: 200
drifts:
  - at: random
    shape: recurring
    every: 30
    over: 45
    change:
      set: {durations: {Create Requisition: x2.2}}
---
name: hard-episode-100
description: Most customers are called back, for 100 cases.
salt: episode-100
model: helpdesk
cases: 2000
warm_up: 200
drifts:
  - at: random
    shape: recurring
    every: 100
    over: 150
    change:
      set: {branches: {Call Back: 85%}}
---
name: hard-alternation
description: Two activities of a random model change places and back, every 100 cases.
salt: alternation
model: {random: {activities: 10}, parameters: [{who: {A: [], B: []}}]}
cases: 1100
warm_up: 200
drifts:
  - at: {random: [90, 110]}
    shape: recurring
    every: 100
    over: 950
    change:
      swap: [A, B]
---
name: hard-wear-12
description: A task slows with steady wear, and is reset three times; at the strength 12.
salt: wear-12
model: hospital
cases: 2220
warm_up: 200
drifts:
  - {at: 1, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.146}}}}
  - {at: {random: [502, 570]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 571, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.146}}}}
  - {at: {random: [1072, 1140]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1141, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.146}}}}
  - {at: {random: [1642, 1710]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1711, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.146}}}}
---
name: hard-wear-8
description: A task slows with steady wear, and is reset three times; at the strength 8.
salt: wear-8
model: hospital
cases: 2220
warm_up: 200
drifts:
  - {at: 1, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.098}}}}
  - {at: {random: [502, 570]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 571, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.098}}}}
  - {at: {random: [1072, 1140]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1141, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.098}}}}
  - {at: {random: [1642, 1710]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1711, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.098}}}}
---
name: hard-wear-5
description: A task slows with steady wear, and is reset three times; at the strength 5.
salt: wear-5
model: hospital
cases: 2220
warm_up: 200
drifts:
  - {at: 1, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.061}}}}
  - {at: {random: [502, 570]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 571, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.061}}}}
  - {at: {random: [1072, 1140]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1141, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.061}}}}
  - {at: {random: [1642, 1710]}, change: {set: {durations: {Admit: "normal(30m, 4m)"}}}}
  - {at: 1711, shape: incremental, over: 500, habit: true, change: {set: {durations: {Admit: x1.061}}}}
---
name: hard-near-start
description: A branch changes soon after an export that is cut at both ends opens.
salt: near-start
model: purchasing
cases: 1500
warm_up: 200
export: cut-both
drifts:
  - at: {random: [130, 170]}
    change:
      set: {branches: {Approve by Manager: 5%}}
---
name: hard-near-end
description: A task slows shortly before an export is cut.
salt: near-end
model: loans
cases: 1500
warm_up: 200
export: cut-end
drifts:
  - at: {random: [1380, 1420]}
    change:
      set: {durations: {Submit Application: x1.7}}
---
name: hard-seasons-branch
description: Cards are used less, on top of seasons in arrivals and durations.
salt: seasons-branch
model:
  builtin: purchasing
  parameters:
    - seasons
    - {arrivals: 12h}
    - durations: {Match Invoice: [{when: 'month() in ["Jul", "Aug"]', then: x1.4}]}
cases: 2400
warm_up: 20
drifts:
  - at: random
    change:
      set: {branches: {Pay by Card: 25%}}
---
name: hard-seasons-volume
description: Fewer cases arrive, on top of seasons.
salt: seasons-volume
model: {builtin: helpdesk, parameters: [seasons, {arrivals: 12h}]}
cases: 2400
warm_up: 20
drifts:
  - at: random
    change:
      set: {arrivals: x1.7}
---
name: hard-mixed-duration
description: A task gets quicker, on top of many habits.
salt: mixed-duration
model: {builtin: helpdesk, parameters: [office-hours, rhythm, busy-days, clusters, leave, bookkeeping, customers]}
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {durations: {Triage: x0.93}}
---
name: hard-mixed-insert
description: Some cases get a new activity, on top of many habits.
salt: mixed-insert
model: {builtin: purchasing, parameters: [office-hours, rhythm, busy-days, clusters, leave, bookkeeping, customers]}
cases: 2000
warm_up: 200
export: closed
drifts:
  - at: random
    change:
      insert: {activity: Check Budget, after: Create Requisition, probability: 15%}
---
name: hard-mixed-boundary
description: Fraud is suspected more often, on top of many habits.
salt: mixed-boundary
model: {builtin: loans, parameters: [rota, rhythm, bursts, nightly-import, heavy-tails]}
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {events: {Fraud suspected: 25%}}
---
name: hard-wide
description: Some cases skip one of the 200 activities of a random model.
salt: wide
model: {random: {activities: 200}}
cases: 300
warm_up: 200
drifts:
  - at: random
    change:
      skippable: {activity: B, probability: 52%}
