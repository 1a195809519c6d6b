format: 1
description: Changes in control flow, in the public logs of Adams, Pitsch, Brockhoff and van der Aalst
logs:
  - layout: cdrift # --data names the folder
tolerance: 200
detectors:
  - all
  - scan:online=true
