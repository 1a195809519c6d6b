format: 1
description: The time between arrivals goes 45, 60, 45, 30, 45, 25, 45 minutes (Fig. 5a).
model: insurance
cases: 14000
drifts:
  - {at: 2000, change: {set: {arrivals: 60m}}, description: a case every 60 minutes}
  - {at: 4000, change: {set: {arrivals: 45m}}, description: a case every 45 minutes}
  - {at: 6000, change: {set: {arrivals: 30m}}, description: a case every 30 minutes}
  - {at: 8000, change: {set: {arrivals: 45m}}, description: a case every 45 minutes}
  - {at: 10000, change: {set: {arrivals: 25m}}, description: a case every 25 minutes}
  - {at: 12000, change: {set: {arrivals: 45m}}, description: a case every 45 minutes}
# Slower cases get more answers, which would show as a drift in control flow.
filter:
  drop:
    - Create Questionnaire
    - Send Questionnaire
    - Receive Questionnaire Response
    - Skip Questionnaire
