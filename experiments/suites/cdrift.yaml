format: 1
description: Changes in control flow, in the public logs of Adams, Pitsch, Brockhoff and van der Aalst
logs:
  - layout: cdrift # --data names the folder
tolerance: 200
detectors:
  - all
  - scan:online=true

  # The study's own forms, at its best settings. With --order file they give its detections.
  - j-measure:published=true
  - window-count:published=true
  - martjushev:published=true
  - prodrift:published=true
  - graph-metrics:published=true
  - rinv:published=true
  - lcdd:published=true
