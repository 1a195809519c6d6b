package all

import _ "github.com/driftbench/driftbench/detectors/signal" // the stream detectors
