format: 1
description: The experiments of Brockhoff, Uysal and van der Aalst, "Time-aware Concept Drift Detection Using the Earth Mover's Distance"
study: paper
seeds: 5
curves: all # the claims compare peaks on every seed

detectors:
  - emd # its defaults are the paper's: windows=200+400+600+800, stride=5, and k=3 bins

# Each time scenario adds the time that the paper looks at. The drift-free one has both.
scenarios:
  - bose
  - long-term
  - scenario: arrival-rate
    detectors:
      - &sojourn emd:time=sojourn
      - emd:time=sojourn,rename=2,indel=2 # to see how much the costs matter
  - scenario: time-induced
    detectors: &service emd:time=service
  - scenario: steady
    detectors: [*sojourn, *service]

  # The two weak drifts again, as the tuning of the model is undone.
  - long-term-*
  - scenario: time-induced-*
    detectors: *service
