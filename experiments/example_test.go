package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"

	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/experiments"
)

func Example() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)

	ctx := context.Background()
	plan, err := experiments.NewPlan(ctx, "bose", experiments.Options{Seeds: 2, Detectors: []string{"periodic:every=1200"}})
	if err != nil {
		log.Panic(err)
	}
	run, err := plan.Execute(ctx, experiments.Execution{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	total := run.Rule.Pool(run.Jobs())
	fmt.Println(total.Logs, "logs,", total.TP, "changes found,", total.FN, "missed")
	// Output: 2 logs, 8 changes found, 0 missed
}
