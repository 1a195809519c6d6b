format: 1
description: An audit is added, and then more claims arrive
model: {builtin: insurance, parameters: parameters.yaml}
cases: 600
noise: 0.01
drifts:
  - {at: 200, change: {insert: {activity: Audit, after: Archive}}}
  - {at: 400, magnitude: 0.9, change: {set: {arrivals: 50m}}}
filter: {drop: Register}
