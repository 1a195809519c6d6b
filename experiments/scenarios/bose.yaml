format: 1
description: The five control-flow models of Bose et al., with a change every 1,200 cases (Fig. 4a).
model: bose-1
cases: 6000
drifts:
  - at: 1200
    model: bose-2
    description: the high checks run in sequence, and a failed one ends the checking
  - at: 2400
    model: bose-3
    description: at least one notification is sent
  - at: 3600
    model: bose-4
    description: exactly one notification is sent
  - at: 4800
    model: bose-5
    description: an e-mail is always sent, and the other notifications are optional
