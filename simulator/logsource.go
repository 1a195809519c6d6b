package simulator

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/traces"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/internal/zone"
)

// A logSource is a scenario's log, with the flags by which detect would read it.
type logSource struct {
	yamlfile.Pos
	File            string              `yaml:",short" doc:"Its path, from the scenario's folder."`
	CaseColumn      string              `yaml:"case_column" doc:"The name or number of the column of case ids."`
	ActivityColumn  string              `yaml:"activity_column" doc:"The name or number of the column of activities."`
	ResourceColumn  string              `yaml:"resource_column" doc:"The name or number of the column of resources."`
	StartColumn     string              `yaml:"start_column" doc:"The name or number of the column of start times."`
	EndColumn       string              `yaml:"end_column" doc:"The name or number of the column of completion times."`
	LifecycleColumn string              `yaml:"lifecycle_column" doc:"The name or number of the column of start and complete."`
	InstanceColumn  string              `yaml:"instance_column" doc:"The name or number of the column of activity instances."`
	Classifier      string              `doc:"Keys joined by +, or a classifier that the XES file declares."`
	TimeLayout      string              `yaml:"time_layout" doc:"How times are written, such as day-first."`
	Zone            yamlfile.At[string] `doc:"The zone whose weekdays and hours the cases keep, and that of times with no offset."`
	Sheet           string              `doc:"The name or number of the workbook's sheet."`
	Encoding        string              `doc:"The text encoding, if it is not UTF-8."`
	NoAttributes    bool                `yaml:"no_attributes" doc:"Leave out the attributes of cases and events."`
}

// load reads the log. A relative path begins at dir.
func (l *logSource) load(dir string) (_ *traces.Source, err error) {
	if l.File == "" {
		return nil, errors.New("the log has no file; add such as file: orders.csv")
	}
	options := logfile.Options{Encoding: l.Encoding, Schema: eventlog.Schema{
		Columns: eventlog.Columns{
			Case: l.CaseColumn, Activity: l.ActivityColumn, Resource: l.ResourceColumn, Start: l.StartColumn, End: l.EndColumn,
			Lifecycle: l.LifecycleColumn, Instance: l.InstanceColumn,
		},
		Classifier: l.Classifier, TimeLayout: l.TimeLayout, Sheet: l.Sheet, NoAttributes: l.NoAttributes,
	}}
	if l.Zone.Value != "" {
		if options.Zone, err = zone.Parse(l.Zone.Value); err != nil {
			return nil, l.Zone.Wrap(err)
		}
	}
	path := l.File
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return ReadLog(context.Background(), path, options)
}

// ReadLog reads a file as the Log of a [Scenario].
func ReadLog(ctx context.Context, path string, options logfile.Options) (*traces.Source, error) {
	log, summary, err := logfile.Read(ctx, path, options)
	if err != nil {
		return nil, err
	}
	source, err := traces.NewSource(log, options.Zone)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	source.Notes = append(summary.Warnings(), source.Notes...)
	return source, nil
}
