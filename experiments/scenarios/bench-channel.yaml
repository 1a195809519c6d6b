format: 1
description: More cases come by the web.
salt: channel
model: random
cases: 2000
warm_up: 200
drifts:
  - at: random
    change:
      set: {attributes: {channel: {values: {web: 0.75, phone: 0.2, post: 0.05}}}}
