# The drift-free scenarios of the suite hard; see docs/hard.md.
---
name: hard-none-hours-low
description: No drift, at low volume, with office hours.
salt: none-hours-low
model: {builtin: purchasing, parameters: [office-hours]}
cases: 1000
warm_up: 200
---
name: hard-none-hours-high
description: No drift, at high volume, with office hours.
salt: none-hours-high
model: {builtin: helpdesk, parameters: [office-hours, high-volume]}
cases: 3400
warm_up: 400
---
name: hard-none-holidays-low
description: No drift, at low volume, with public holidays in a time zone.
salt: none-holidays-low
model: {builtin: hospital, parameters: [office-hours, holidays]}
cases: 1000
warm_up: 200
start: 2024-04-08
---
name: hard-none-holidays-high
description: No drift, at high volume, with public holidays in a time zone.
salt: none-holidays-high
model: {builtin: helpdesk, parameters: [office-hours, holidays, high-volume]}
cases: 4200
warm_up: 400
start: 2024-04-08
---
name: hard-none-rhythm-low
description: No drift, at low volume, with arrivals that follow the hour and the weekday.
salt: none-rhythm-low
model: {builtin: hospital, parameters: [rhythm]}
cases: 1000
warm_up: 200
---
name: hard-none-rhythm-high
description: No drift, at high volume, with arrivals that follow the hour and the weekday.
salt: none-rhythm-high
model: {builtin: helpdesk, parameters: [rhythm, high-volume]}
cases: 4400
warm_up: 400
---
name: hard-none-month-end-low
description: No drift, at low volume, with a rush at the end of each month.
salt: none-month-end-low
model: {builtin: purchasing, parameters: [month-end]}
cases: 2500
warm_up: 200
---
name: hard-none-month-end-high
description: No drift, at high volume, with a rush at the end of each month.
salt: none-month-end-high
model: {builtin: helpdesk, parameters: [month-end, {arrivals: 20m, pools: {"*": 6}}]}
cases: 7000
warm_up: 200
---
name: hard-none-seasons-low
description: No drift, at low volume, with three years of seasons.
salt: none-seasons-low
model: {builtin: loans, parameters: [seasons, {arrivals: 12h}]}
cases: 2400
warm_up: 20
---
name: hard-none-seasons-high
description: No drift, at high volume, with three years of seasons.
salt: none-seasons-high
model: {builtin: helpdesk, parameters: [seasons, {arrivals: 4h, pools: {"*": 1}}]}
cases: 7000
warm_up: 50
---
name: hard-none-bursts-low
description: No drift, at low volume, with bursts of cases.
salt: none-bursts-low
model: {builtin: helpdesk, parameters: [bursts]}
cases: 1000
warm_up: 200
---
name: hard-none-bursts-high
description: No drift, at high volume, with bursts of cases.
salt: none-bursts-high
model: {builtin: hospital, parameters: [bursts, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-busy-days-low
description: No drift, at low volume, with busy and quiet days.
salt: none-busy-days-low
model: {builtin: loans, parameters: [busy-days]}
cases: 1000
warm_up: 200
---
name: hard-none-busy-days-high
description: No drift, at high volume, with busy and quiet days.
salt: none-busy-days-high
model: {builtin: helpdesk, parameters: [busy-days, high-volume]}
cases: 3000
warm_up: 400
---
name: hard-none-clusters-low
description: No drift, at low volume, with clusters of like cases.
salt: none-clusters-low
model: {builtin: hospital, parameters: [clusters]}
cases: 1000
warm_up: 200
---
name: hard-none-clusters-high
description: No drift, at high volume, with clusters of like cases.
salt: none-clusters-high
model: {builtin: helpdesk, parameters: [clusters, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-import-low
description: No drift, at low volume, with a nightly import.
salt: none-import-low
model: {builtin: purchasing, parameters: [nightly-import]}
cases: 1000
warm_up: 200
---
name: hard-none-import-high
description: No drift, at high volume, with a nightly import.
salt: none-import-high
model: {builtin: helpdesk, parameters: [nightly-import, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-calendar-work-low
description: No drift, at low volume, with branches and durations that follow the calendar.
salt: none-calendar-work-low
model:
  builtin: loans
  parameters:
    - branches: {Decision: [{when: 'weekday() in ["Sat", "Sun"]', then: {offer: 35%}}, {offer: 70%}]}
    - durations: {Assess Risk: [{when: hour() < 6, then: x1.5}]}
cases: 1000
warm_up: 200
---
name: hard-none-calendar-work-high
description: No drift, at high volume, with branches and durations that follow the calendar.
salt: none-calendar-work-high
model:
  builtin: helpdesk
  parameters:
    - high-volume
    - branches: {Call Back: [{when: hour() >= 8 and hour() < 18, then: 60%}, 10%]}
    - durations: {Resolve: [{when: weekday() == "Mon", then: x1.4}]}
cases: 4400
warm_up: 400
---
name: hard-none-batch-size-low
description: No drift, at low volume, with batches of a set size.
salt: none-batch-size-low
model: {builtin: purchasing, parameters: [{batches: {Match Invoice: 12}}]}
cases: 1000
warm_up: 200
---
name: hard-none-batch-size-high
description: No drift, at high volume, with batches of a set size.
salt: none-batch-size-high
model:
  builtin: helpdesk
  parameters:
    - high-volume
    - batches: {Close Ticket: 60}
    - attributes: {run: {every: batch}}
cases: 2000
warm_up: 400
---
name: hard-none-batch-schedule-low
description: No drift, at low volume, with batches at set times.
salt: none-batch-schedule-low
model: {builtin: loans, parameters: [{batches: {Pay Out: {at: "Tue, Fri 9:00"}}}]}
cases: 1000
warm_up: 300
---
name: hard-none-batch-schedule-high
description: No drift, at high volume, with batches at set times.
salt: none-batch-schedule-high
model: {builtin: hospital, parameters: [high-volume, {batches: {Discharge: {at: "11:00"}}}]}
cases: 2000
warm_up: 500
---
name: hard-none-queue-order-low
description: No drift, at low volume, with busy last-in and random queues.
salt: none-queue-order-low
model:
  builtin: helpdesk
  parameters:
    - arrivals: 36m
    - pools: {agents: {queue: last-in}, specialists: {queue: random}}
cases: 1500
warm_up: 400
---
name: hard-none-queue-order-high
description: No drift, at high volume, with busy last-in and random queues.
salt: none-queue-order-high
model:
  builtin: hospital
  parameters:
    - high-volume
    - pools: {nurses: {size: 8, queue: random}, doctors: {size: 9, queue: last-in}}
cases: 2000
warm_up: 600
---
name: hard-none-priorities-low
description: No drift, at low volume, with busy priority queues.
salt: none-priorities-low
model:
  builtin: hospital
  parameters:
    - arrivals: 34m
    - priorities: {"*": {when: referral == "ambulance", then: 1}}
cases: 1500
warm_up: 400
---
name: hard-none-priorities-high
description: No drift, at high volume, with busy priority queues.
salt: none-priorities-high
model:
  builtin: helpdesk
  parameters:
    - high-volume
    - pools: {agents: 8, specialists: 9}
    - priorities: {"*": {when: tier != "standard", then: 1}}
cases: 2000
warm_up: 600
---
name: hard-none-shifts-low
description: No drift, at low volume, with three shifts.
salt: none-shifts-low
model: {builtin: helpdesk, parameters: [shifts]}
cases: 1000
warm_up: 200
---
name: hard-none-shifts-high
description: No drift, at high volume, with three shifts.
salt: none-shifts-high
model: {builtin: hospital, parameters: [shifts, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-rota-low
description: No drift, at low volume, with a weekly rota.
salt: none-rota-low
model: {builtin: hospital, parameters: [rota]}
cases: 1300
warm_up: 200
---
name: hard-none-rota-high
description: No drift, at high volume, with a weekly rota.
salt: none-rota-high
model: {builtin: helpdesk, parameters: [{arrivals: 15m, pools: {"*": 7}}, rota]}
cases: 4400
warm_up: 300
---
name: hard-none-leave-low
description: No drift, at low volume, with people on leave.
salt: none-leave-low
model: {builtin: loans, parameters: [office-hours, leave]}
cases: 2000
warm_up: 200
---
name: hard-none-leave-high
description: No drift, at high volume, with people on leave.
salt: none-leave-high
model: {builtin: helpdesk, parameters: [office-hours, leave, high-volume]}
cases: 4400
warm_up: 400
---
name: hard-none-handovers-low
description: No drift, at low volume, with people who keep a case or hand it to a favourite.
salt: none-handovers-low
model: {builtin: loans, parameters: [pools: {"*": 4}, handovers: {"*": {keep: 70%}}]}
cases: 1000
warm_up: 200
---
name: hard-none-handovers-high
description: No drift, at high volume, with people who keep a case or hand it to a favourite.
salt: none-handovers-high
model: {builtin: helpdesk, parameters: [high-volume, {handovers: {"*": {keep: 30%, favourite: 40%}}}]}
cases: 2000
warm_up: 400
---
name: hard-none-attributes-low
description: No drift, at low volume, with thousands of labels and an event attribute.
salt: none-attributes-low
model: {builtin: loans, parameters: [customers]}
cases: 1000
warm_up: 200
---
name: hard-none-attributes-high
description: No drift, at high volume, with thousands of labels and an event attribute.
salt: none-attributes-high
model: {builtin: helpdesk, parameters: [customers, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-bookkeeping-low
description: No drift, at low volume, with a lot number and a posting period.
salt: none-bookkeeping-low
model: {builtin: purchasing, parameters: [bookkeeping]}
cases: 1000
warm_up: 200
---
name: hard-none-bookkeeping-high
description: No drift, at high volume, with a lot number and a posting period.
salt: none-bookkeeping-high
model: {builtin: helpdesk, parameters: [bookkeeping, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-tails-low
description: No drift, at low volume, with heavy tails.
salt: none-tails-low
model:
  builtin: purchasing
  parameters:
    - heavy-tails
    - timers: {Goods arrive: "pareto(1d, 1.8)", Invoice arrives: "weibull(1d, 0.6)"}
cases: 1000
warm_up: 500
---
name: hard-none-tails-high
description: No drift, at high volume, with heavy tails.
salt: none-tails-high
model: {builtin: helpdesk, parameters: [heavy-tails, high-volume]}
cases: 2000
warm_up: 400
---
name: hard-none-long-low
description: No drift, at low volume, with cases that last a quarter of the log.
salt: none-long-low
model: {builtin: purchasing, parameters: [{timers: {Goods arrive: "gamma(10d, 4d)"}}]}
cases: 1000
warm_up: 700
---
name: hard-none-long-high
description: No drift, at high volume, with cases that last a quarter of the log.
salt: none-long-high
model: {builtin: purchasing, parameters: [high-volume, {timers: {Goods arrive: "gamma(2.5d, 1d)"}}]}
cases: 2000
warm_up: 1400
---
name: hard-none-cut-end-low
description: No drift, at low volume, with an export cut at the end.
salt: none-cut-end-low
model: {builtin: purchasing, parameters: [{timers: {Goods arrive: "gamma(10d, 4d)"}}]}
cases: 1000
warm_up: 700
export: cut-end
---
name: hard-none-cut-end-high
description: No drift, at high volume, with an export cut at the end.
salt: none-cut-end-high
model: {builtin: purchasing, parameters: [high-volume, {timers: {Goods arrive: "gamma(2.5d, 1d)"}}]}
cases: 2000
warm_up: 1400
export: cut-end
---
name: hard-none-cut-both-low
description: No drift, at low volume, with an export cut at both ends.
salt: none-cut-both-low
model: {builtin: purchasing, parameters: [{timers: {Goods arrive: "gamma(10d, 4d)"}}]}
cases: 1000
warm_up: 700
export: cut-both
---
name: hard-none-cut-both-high
description: No drift, at high volume, with an export cut at both ends.
salt: none-cut-both-high
model: {builtin: purchasing, parameters: [high-volume, {timers: {Goods arrive: "gamma(2.5d, 1d)"}}]}
cases: 2000
warm_up: 1400
export: cut-both
---
name: hard-none-completed-low
description: No drift, at low volume, with an export of completed cases.
salt: none-completed-low
model: {builtin: purchasing, parameters: [{timers: {Goods arrive: "gamma(10d, 4d)"}}]}
cases: 1000
warm_up: 700
export: completed
---
name: hard-none-completed-high
description: No drift, at high volume, with an export of completed cases.
salt: none-completed-high
model: {builtin: purchasing, parameters: [high-volume, {timers: {Goods arrive: "gamma(2.5d, 1d)"}}]}
cases: 2000
warm_up: 1400
export: completed
---
name: hard-none-closed-low
description: No drift, at low volume, with an export of the cases closed in its period.
salt: none-closed-low
model: {builtin: purchasing, parameters: [{timers: {Goods arrive: "gamma(10d, 4d)"}}]}
cases: 1000
warm_up: 700
export: closed
---
name: hard-none-closed-high
description: No drift, at high volume, with an export of the cases closed in its period.
salt: none-closed-high
model: {builtin: purchasing, parameters: [high-volume, {timers: {Goods arrive: "gamma(2.5d, 1d)"}}]}
cases: 2000
warm_up: 1400
export: closed
---
name: hard-none-mixed-low
description: No drift, at low volume, with many habits, in a cut export.
salt: none-mixed-low
model: {builtin: loans, parameters: [office-hours, rhythm, busy-days, clusters, leave, bookkeeping, customers, heavy-tails]}
cases: 1500
warm_up: 300
export: cut-both
---
name: hard-none-mixed-high
description: No drift, at high volume, with many habits, in a cut export.
salt: none-mixed-high
model: {builtin: helpdesk, parameters: [office-hours, rhythm, busy-days, clusters, leave, bookkeeping, customers, bursts, nightly-import, high-volume]}
cases: 5400
warm_up: 800
export: cut-both
---
name: hard-none-mixed-dates
description: No drift, with many habits, in an export of closed cases that has dates only.
salt: none-mixed-dates
model: {builtin: purchasing, parameters: [office-hours, rhythm, busy-days, clusters, leave, bookkeeping, customers]}
cases: 1500
warm_up: 300
export: closed
coarsen: 1d
complete_only: true
---
name: hard-none-mixed-insurance
description: No drift, with shifts, bursts, noise and no start times.
salt: none-mixed-insurance
model: {builtin: insurance, parameters: [shifts, rhythm, bursts]}
cases: 1000
warm_up: 200
noise: 0.05
complete_only: true
---
name: hard-none-100
description: No drift, in 100 cases of a random model.
salt: none-100
model: {random: {activities: 15}}
cases: 100
warm_up: 200
---
name: hard-none-300
description: No drift, in 300 cases with office hours.
salt: none-300
model: {builtin: loans, parameters: [{arrivals: 2h}, office-hours]}
cases: 300
warm_up: 100
---
name: hard-none-wide
description: No drift, in a random model of 200 activities.
salt: none-wide
model: {random: {activities: 200}}
cases: 300
warm_up: 200
