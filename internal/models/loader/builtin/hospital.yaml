# A hospital whose inpatients have four ward rounds, with a step after each but the last.
format: 1
arrivals: 1h
pools: {nurses: 2, doctors: 2}
attributes:
  age: {number: "gamma(55, 16)", visible: true}
  referral: {values: {doctor: 55%, ambulance: 25%, none: 20%}, visible: true}
who: {"*": doctors, Admit: nurses, Give Medication: nurses, Discharge: nurses}
durations:
  Admit: normal(30m, 4m)
  Treat: gamma(25m, 10m)
  Ward Round: gamma(10m, 4m)
  Scan: gamma(22m, 6m)
  Biopsy: gamma(22m, 8m)
  Give Medication: gamma(15m, 5m)
  Discharge: lognormal(15m, 5m)
timers:
  Rest: gamma(3h, 1h)
branches:
  Stay:
    - {when: referral == "ambulance", then: {inpatient: 80%}}
    - {inpatient: 40%}
  Next step:
    - {when: count("Ward Round") == 2, then: {medication: 1}}
    - {when: count("Ward Round") == 4, then: {home: 1}}
    - {when: done("Biopsy"), then: {scan: 1}}
    - {when: done("Scan"), then: {biopsy: 1}}
    - {scan: 35%, biopsy: 65%}
