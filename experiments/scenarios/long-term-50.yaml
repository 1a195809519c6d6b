format: 1
description: long-term with its tuning undone, so that 50% of the cases are controlled.
model:
  builtin: insurance # 40% of the claims are high
  parameters:
    branches:
      Control Claim: 0.5
cases: 4000
drifts:
  - at: 2000
    perspectives: dependency
    description: the high-claim part of the controlled cases falls from 40% to 20%
    change:
      set:
        branches:
          Control Claim: [{when: done("High Insurance Check"), then: 0.25}, 0.6667]
