module example.com/library

go 1.26.5

require github.com/driftbench/driftbench v0.0.0

// Point this at your checkout, and run `go mod tidy`.
replace github.com/driftbench/driftbench => ../..
