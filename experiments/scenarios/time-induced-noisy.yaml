format: 1
description: time-induced with its tuning undone, so that all service times vary, checks reject a fifth and half go by post.
model:
  builtin: insurance
  parameters:
    durations:
      Low Insurance Check: normal(1m, 9s)
      Send Notification by Post: normal(1m, 9s)
      Send Notification by e-mail: normal(30s, 4.5s)
    branches:
      Low claim insured?: {yes: 0.8}
      Low claim justified?: {yes: 0.8}
      Send Notification by Post: 0.5
cases: 5000
drifts:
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
