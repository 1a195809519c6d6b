format: 1
description: A help desk slows down, gains a step, and then resolves more at once.
model: helpdesk
cases: 12000
drifts:
  - at: 3000
    change:
      set: {durations: {Triage: x1.5}}
  - at: 6000
    change:
      insert: {activity: Review, after: Resolve}
