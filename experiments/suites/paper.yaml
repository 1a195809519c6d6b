format: 1
description: The experiments of Brockhoff, Uysal and van der Aalst, "Time-aware Concept Drift Detection Using the Earth Mover's Distance"
study: paper
seeds: 5
curves: all # the claims compare peaks on every seed

detectors:
  - emd:windows=200+400+600+800,stride=5

# Each time scenario adds the time that the paper looks at. The drift-free one has both.
scenarios:
  - bose
  - long-term
  - scenario: arrival-rate
    detectors:
      - &sojourn emd:windows=200+400+600+800,stride=5,time=sojourn
      - emd:windows=200+400+600+800,stride=5,time=sojourn,rename=2,indel=2 # to see how much the costs matter
  - scenario: time-induced
    detectors: &service emd:windows=200+400+600+800,stride=5,time=service
  - scenario: steady
    detectors: [*sojourn, *service]
