format: 1
description: Every detector at its defaults on the public logs of Adams, Pitsch, Brockhoff and van der Aalst; needs --data
logs:
  - layout: cdrift
tolerance: 200
detectors:
  - all
  - scan:online=true
