package all

import _ "github.com/driftbench/driftbench/detectors/baseline" // the published baselines
