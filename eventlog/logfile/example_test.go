package logfile_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

func ExampleReadFrom() {
	export := strings.NewReader(`Order;Activity;Status;Timestamp
7;Pack;start;13.05.2024 09:00
7;Pack;complete;13.05.2024 09:30
7;Ship;start;14.05.2024 08:00
`)
	var options logfile.Options
	options.Columns.Case = "Order"
	log, summary, err := logfile.ReadFrom(context.Background(), export, "orders.csv", options)
	if err != nil {
		panic(err)
	}
	fmt.Println(log.Events(), "event of", log.Service(0), "seconds")
	fmt.Println(summary.Warnings())
	// Output:
	// 1 event of 1800 seconds
	// [1 of 3 records set aside: a start with no completion]
}

func ExampleEncode() {
	var log eventlog.Log
	log.Append("7", eventlog.Event{Activity: "Pack, then ship", Resource: "Ann"})
	log.Append("7")
	err := logfile.Encode(os.Stdout, logfile.CSV, func(w eventlog.Writer) error { return w.Write(&log) })
	if err != nil {
		panic(err)
	}
	// Output:
	// case_id,activity,resource,start_time,end_time
	// 7,"Pack, then ship",Ann,,
	// 7#2,,,,
}
