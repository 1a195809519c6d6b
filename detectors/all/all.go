// Package all registers every built-in detector. Import it for that effect:
//
//	import _ "github.com/driftbench/driftbench/detectors/all"
package all
