// Package all registers every built-in detector. Import it for that effect:
//
//	import _ "github.com/driftbench/driftbench/detectors/all"
package all

import (
	_ "github.com/driftbench/driftbench/detectors/baseline" // the field's baselines, never and periodic
	_ "github.com/driftbench/driftbench/detectors/emd"      // emd
	_ "github.com/driftbench/driftbench/detectors/scan"     // scan
	_ "github.com/driftbench/driftbench/detectors/signal"   // the stream detectors
)
