format: 1
description: The high-claim part of the controlled cases falls from 40% to 20% (Fig. 4b).
# A third of the claims are high, and five in six of all are controlled, before
# and after. With fewer controlled, too few cases change to show in 800.
model:
  builtin: insurance
  parameters:
    branches:
      Claim size: {low: 0.6667, high: 0.3333}
      Control Claim: [{when: done("High Insurance Check"), then: 1}, 0.75]
cases: 4000
drifts:
  - at: 2000
    perspectives: dependency
    description: the high-claim part of the controlled cases falls from 40% to 20%
    change:
      set:
        branches:
          Control Claim: [{when: done("High Insurance Check"), then: 0.5}, 1]
