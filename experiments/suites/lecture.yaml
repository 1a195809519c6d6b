format: 1
description: Adaptive learners on SEA and STAGGER, and stream detectors on steps and ramps
study: lecture
seeds: 5
tolerance: 500 # a change of SEA's threshold mislabels only one example in twelve
curves: all

streams:
  - name: sea
    source: sea
    noise: 0.1
    phases:
      - {length: 12500, level: 8}
      - {length: 12500, level: 9}
      - {length: 12500, level: 7}
      - {length: 12500, level: 9.5}
    learners: &numeric [bayes, bayes-fading, bayes-window, bayes-adwin, bayes-spc, dwm, tree, tree-rs]

  - name: sea-virtual
    source: sea
    noise: 0.1
    phases:
      - {length: 12500, level: 8}
      - {length: 12500, level: 8, skew: 1}
    learners: *numeric

  - name: stagger
    source: stagger
    phases:
      - {length: 1000, level: 1}
      - {length: 1000, level: 2}
      - {length: 1000, level: 3}
      - {length: 1000, level: 1}
      - {length: 1000, level: 2}
      - {length: 1000, level: 3}
    learners: [bayes, bayes-fading, bayes-window, bayes-adwin, bayes-spc, dwm, tree, tree-rs, flora, flora2, flora3]

  - name: bernoulli-steps
    source: bernoulli
    phases:
      - {length: 2000, level: 0.2}
      - {length: 2000, level: 0.6}
      - {length: 2000, level: 0.1}
    detectors: &errors [adwin, cusum, page-hinkley, kifer, spc, klinkenberg]

  - name: bernoulli-ramp
    source: bernoulli
    phases:
      - {length: 2000, level: 0.1}
      - {length: 4000, level: 0.5, ramp: 2000}
    detectors: *errors

  - name: bernoulli-steady
    source: bernoulli
    phases:
      - {length: 6000, level: 0.2}
    detectors: *errors

  - name: normal-steps
    source: normal
    phases:
      - {length: 2000, level: 0}
      - {length: 2000, level: 1}
      - {length: 2000, level: -0.5}
    detectors: &values [adwin, cusum, page-hinkley, kifer]

  - name: normal-ramp
    source: normal
    phases:
      - {length: 2000, level: 0}
      - {length: 4000, level: 2, ramp: 2000}
    detectors: *values

  - name: normal-steady
    source: normal
    phases:
      - {length: 6000, level: 0}
    detectors: *values
