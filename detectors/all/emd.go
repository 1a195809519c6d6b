package all

import _ "github.com/driftbench/driftbench/detectors/emd" // registers emd
