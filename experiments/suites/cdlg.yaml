format: 1
description: Sudden, gradual and recurring changes in control flow, in logs from the generator of Grimm, Kraus and van der Aa
logs:
  - layout: cdlg # --data names the folder
tolerance: 50 # the logs have 1,000 cases, and their changes lie close together
detectors:
  - all
  - scan:online=true
