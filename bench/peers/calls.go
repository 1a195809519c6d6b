package main

import (
	"bufio"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/detectors/emd"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/simulator"
)

// A work is the timed part of a library call. It returns the values of an [answer].
type work func() ([]float64, error)

// calls prepare the library calls from their arguments.
var calls = map[string]func(ctx context.Context, args []string) (work, error){
	"curves":   curvesCall,   // LOG SPEC
	"detect":   detectCall,   // LOG SPEC
	"simulate": simulateCall, // SCENARIO LOG
	"read":     readCall,     // LOG
	"tokens":   tokensCall,   // LOG
	"adwin":    adwinCall,    // VALUES
}

// printCall makes one call, and prints its answer.
func printCall(ctx context.Context, name string, args []string) error {
	prepare, ok := calls[name]
	if !ok {
		return fmt.Errorf("there is no call %q", name)
	}
	do, err := prepare(ctx, args)
	if err != nil {
		return err
	}
	runtime.GC() // so that the work is not charged for the preparation's garbage
	began := time.Now()
	values, err := do()
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(answer{time.Since(began).Seconds(), values})
}

func logAndDetector(ctx context.Context, args []string) (*eventlog.Log, *detectors.Instance, error) {
	log, _, errLog := logfile.Read(ctx, args[0], logfile.Options{})
	detector, errSpec := detectors.New(args[1])
	return log, detector, errors.Join(errLog, errSpec)
}

func curvesCall(ctx context.Context, args []string) (work, error) {
	log, detector, err := logAndDetector(ctx, args)
	return func() (values []float64, err error) {
		curves, err := emd.Curves(ctx, detector, log)
		for _, curve := range curves {
			values = append(values, curve.Values...)
		}
		return values, err
	}, err
}

func detectCall(ctx context.Context, args []string) (work, error) {
	log, detector, err := logAndDetector(ctx, args)
	return func() (positions []float64, err error) {
		found, _, err := detectors.Run(ctx, detector, log)
		for _, d := range found.Detections {
			positions = append(positions, float64(d.Position))
		}
		return positions, err
	}, err
}

func simulateCall(ctx context.Context, args []string) (work, error) {
	scenario, err := scenarios.Load(args[0])
	return func() ([]float64, error) {
		return nil, logfile.Create(args[1], func(w eventlog.Writer) error {
			_, err := scenario.Stream(ctx, simulator.Options{Seed: 1}, w)
			return err
		})
	}, err
}

func readCall(ctx context.Context, args []string) (work, error) {
	return func() ([]float64, error) {
		log, summary, err := logfile.Read(ctx, args[0], logfile.Options{})
		if err != nil {
			return nil, err
		}
		return []float64{float64(log.Len()), float64(summary.Records)}, nil
	}, logfile.CheckName(args[0])
}

// tokensCall is the peer of readCall: it builds nothing, and only counts tags.
func tokensCall(_ context.Context, args []string) (work, error) {
	file, err := os.Open(args[0])
	return func() ([]float64, error) {
		defer file.Close()
		var traces, events float64
		for decoder := xml.NewDecoder(bufio.NewReaderSize(file, 1<<16)); ; {
			token, err := decoder.RawToken()
			if errors.Is(err, io.EOF) {
				return []float64{traces, events}, nil
			} else if err != nil {
				return nil, err
			}
			switch tag, _ := token.(xml.StartElement); tag.Name.Local {
			case "trace":
				traces++
			case "event":
				events++
			}
		}
	}, err
}

func adwinCall(ctx context.Context, args []string) (work, error) {
	series, _, errRead := logfile.Read(ctx, args[0], logfile.Options{Schema: eventlog.Schema{Series: true}})
	adwin, errNew := stream.NewADWIN(stream.DefaultADWIN())
	return func() (alarms []float64, err error) {
		for i, value := range series.CaseAttributes[0].Values {
			if alarm, err := adwin.Add(value); err != nil {
				return nil, err
			} else if alarm {
				alarms = append(alarms, float64(i+1))
			}
		}
		return alarms, nil
	}, errors.Join(errRead, errNew)
}
