format: 1
description: Difficult low claims are always called, while the share of calls stays (Figs. 5b and 6).
model: insurance
cases: 5000
drifts:
  # A fifth of the low claims are difficult: 0.2 x 1 + 0.8 x 0.375 = 50% are called.
  - at: 2500
    perspectives: dependency
    description: difficult low claims are always called, and easy ones less often
    change:
      set:
        branches:
          Send Notification by Phone:
            - {when: done("Low Insurance Check") and difficult, then: 1}
            - {when: done("Low Insurance Check"), then: 0.375}
            - 0.5
filter:
  cases_with: Low Insurance Check
  keep:
    - Low Insurance Check
    - Low Medical History Check
    - Send Notification by Post
    - Send Notification by e-mail
    - Send Notification by Phone
