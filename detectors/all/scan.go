package all

import _ "github.com/driftbench/driftbench/detectors/scan" // scan
