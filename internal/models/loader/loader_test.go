package loader_test

import (
	"fmt"
	"io/fs"
	"log"
	"path/filepath"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/modelfile"
)

func ExampleLoad() {
	m, err := modelfile.Load("bose-4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(m.Activities()), "activities, and a case every", m.Arrivals.Gap)
	// Output: 15 activities, and a case every exponential(45m)
}

func TestBuiltinModelsLeaveNothingToDefaults(t *testing.T) {
	for _, name := range loader.Names() {
		m, err := modelfile.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Notes) > 0 {
			t.Errorf("%s: %q", name, m.Notes)
		}
	}
}

var files = map[string]string{
	"m.bpmn": `<definitions><process id="p"><task id="a" name="Take"/><task id="b" name="Ship"/>
		<sequenceFlow id="f" sourceRef="a" targetRef="b"/></process></definitions>`,
	"nested.bpmn": `<definitions><process id="p">
		<startEvent id="s"/> <task id="after" name="After"/> <exclusiveGateway id="g"/> <endEvent id="e"/>
		<subProcess id="sub">
			<startEvent id="t"/> <task id="x" name="X"/> <task id="y" name="Y"/> <endEvent id="u"/>
			<sequenceFlow id="1" sourceRef="t" targetRef="x"/> <sequenceFlow id="2" sourceRef="t" targetRef="y"/>
			<sequenceFlow id="3" sourceRef="x" targetRef="u"/> <sequenceFlow id="4" sourceRef="y" targetRef="u"/>
		</subProcess>
		<sequenceFlow id="5" sourceRef="s" targetRef="sub"/> <sequenceFlow id="6" sourceRef="sub" targetRef="after"/>
		<sequenceFlow id="7" sourceRef="after" targetRef="g"/> <sequenceFlow id="8" sourceRef="g" targetRef="sub"/>
		<sequenceFlow id="9" sourceRef="g" targetRef="e"/></process></definitions>`,
	"p.yaml":   "format: 1\npools: {packers: 3}\ndurations:\n  Take: 5m\n",
	"bad.yaml": "durations:\n  Tale: 5m\n",
	"nil.yaml": "",
	"new.yaml": "format: 2\n",
	"p.JSON":   `{"arrival_time_distribution": {"distribution_name": "fix", "distribution_params": [{"value": 120}]}}`,
}

func load(source string, seed uint64) (*models.Model, error) {
	var scenario struct{ Model loader.Source }
	if err := yamlfile.Decode("s.yaml", []byte("model: "+source), &scenario); err != nil {
		return nil, err
	}
	return scenario.Model.Load(loader.Options{Dir: "here", Seed: seed, ReadFile: func(path string) ([]byte, error) {
		if text, ok := files[filepath.Base(path)]; ok && filepath.Dir(path) == "here" {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

func TestSources(t *testing.T) {
	for source, want := range map[string]string{
		"m.bpmn":                             "exponential(30m) [{staff 2}] [staff] gamma(10m, 3m) [the default duration, gamma(10m, 3m), applies to Take, Ship]",
		"{bpmn: m.bpmn, parameters: p.yaml}": "[{packers 3}] [packers] 5m [the default duration, gamma(10m, 3m), applies to Ship]",
		"{bpmn: m.bpmn, parameters: [p.yaml, {durations: {Take: x2}, who: {Take: []}}]}": "[] 10m",
		"{bpmn: m.bpmn, parameters: p.JSON}":                                             "2m [{staff 20}",
		"{builtin: bose-1, parameters: {pools: {clerks: 7}}}":                            "{clerks 7}",
		"random":                               "Random model 9",
		"{random: {}}":                         "Random model 9",
		"{random: {activities: 12, seed: 4}}":  "Random model 4",
		"insuranc":                             `s.yaml:1: unknown model "insuranc"; did you mean "insurance"?`,
		"gone.bpmn":                            "s.yaml:1: file does not exist",
		"{bpmn: m.bpmn, builtin: insurance}":   "one of builtin, bpmn and random",
		"{bpmn: m.bpmn, process: q}":           `unknown process "q"`,
		"{bpmn: m.bpmn, parameters: bad.yaml}": `bad.yaml:2: unknown activity "Tale"; did you mean "Take"?`,
		"{bpmn: m.bpmn, parameters: nil.yaml}": "has no parameters",
		"{bpmn: m.bpmn, parameters: new.yaml}": "upgrade",
	} {
		m, err := load(source, 9)
		got := fmt.Sprint(err)
		if err == nil {
			var pools []string
			for _, p := range m.Pools {
				pools = append(pools, fmt.Sprintf("{%s %d}", p.Name, p.Size))
			}
			got = fmt.Sprintln(m.Name, m.Arrivals.Gap, pools)
			if first := m.Node("a"); first != nil {
				got = fmt.Sprintln(m.Arrivals.Gap, pools, first.Pools, first.Duration, m.Notes)
			}
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}
