format: 1
description: long-term with its tuning undone, so that 70% of the cases are controlled.
model:
  builtin: insurance # 40% of the claims are high
  parameters:
    branches:
      Control Claim: 0.7
cases: 4000
drifts:
  - at: 2000
    perspectives: dependency
    description: the high-claim part of the controlled cases falls from 40% to 20%
    change:
      set:
        branches:
          Control Claim: [{when: done("High Insurance Check"), then: 0.35}, 0.9333]
