format: 1
description: The high-claim part of the controlled cases falls from 40% to 20% (Fig. 4b).
model: insurance
cases: 4000
drifts:
  # 40% of claims are high and 70% of all are controlled: 0.4 x 0.35 / 0.7 = 20%.
  - at: 2000
    change:
      depend: {activity: Control Claim, on: High Insurance Check, probability: 0.35, share: 0.4}
