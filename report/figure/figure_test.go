package figure

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/models/loader"
)

func ExampleLines() {
	chart := Lines{XLabel: "examples", YLabel: "error", Marks: []float64{2}, Series: []Series{
		{Name: "adaptive", X: []float64{0, 2, 3, 4}, Y: []float64{0.1, 0.1, 0.3, 0.1}},
	}}
	var svg strings.Builder
	_ = chart.Draw("error", "Error over time.").WriteSVG(&svg)
	fmt.Println(strings.Contains(svg.String(), "<title>adaptive</title>"))
	// Output: true
}

// gallery returns one figure of each kind.
func gallery(t *testing.T) []*Figure {
	model, err := loader.Source{Builtin: "insurance"}.Load(loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	const name = "δ → <b> 漢 😀 \x00\xff"
	changes := []drift.Change{{Position: 30, End: 40, Subject: drift.Subject{Activities: []string{"Control Claim"}, Arrivals: true}}}
	positions := []int{10, 30, 50, 70}
	return []*Figure{
		Lines{XLabel: name, YLabel: name, Series: []Series{{Name: name, X: []float64{0, 1, 2, 3, 4}, Y: []float64{1, 2, math.NaN(), 2, 3}}}}.Draw("lines", name),
		Histogram{XLabel: "minutes", YLabel: "cases", Marks: []float64{5}, Samples: []Sample{{"easy", []float64{1, 2, 2, 6}}, {"hard", []float64{6, 9, math.Inf(1)}}}}.Draw("histogram", ""),
		Intervals{Label: "F1", Rows: []Interval{{name, 0.5, 0.4, 0.7}, {"none", math.NaN(), math.NaN(), math.NaN()}}}.Draw("intervals", ""),
		CriticalDifference{Names: []string{"a", "b", name}, Ranks: []float64{2, 1.2, 2.8}, Difference: 1}.Draw("ranks", ""),
		Spectrum{Cases: 80, Changes: changes, Detections: []drift.Detection{{Position: 32, Alarm: 60}}, Curves: []detectors.Curve{
			{Name: "EMD", Window: 10, Positions: positions, Values: []float64{1, 4, 1, 1}},
			{Name: "EMD", Window: 20, Positions: positions, Values: []float64{2, 3, math.NaN(), 1}},
		}}.Draw("spectrum", ""),
		Process{model, changes}.Draw("process", ""),
	}
}

// With -artifacts, this test leaves the figures to be looked at.
func TestEveryFigureInEveryFormat(t *testing.T) {
	for _, f := range gallery(t) {
		for _, format := range Formats {
			var out bytes.Buffer
			if err := format.Write(f, &out); err != nil {
				t.Fatalf("%s%s: %v", f.Name, format.Extension, err)
			}
			if err := atomicfile.WriteBytes(t.ArtifactDir()+"/"+f.Name+format.Extension, out.Bytes()); err != nil {
				t.Fatal(err)
			}
			var err error
			switch format.Extension {
			case ".svg":
				err = xml.Unmarshal(out.Bytes(), new(struct{}))
			case ".png":
				_, err = png.DecodeConfig(&out)
			case ".pdf":
				if !bytes.HasPrefix(out.Bytes(), []byte("%PDF")) || !bytes.Contains(out.Bytes(), []byte("/FontFile2")) {
					err = io.ErrUnexpectedEOF
				}
			}
			if err != nil {
				t.Errorf("%s%s: %v", f.Name, format.Extension, err)
			}
		}
	}
}

func TestAwkwardValuesStayOnThePage(t *testing.T) {
	for _, values := range [][]float64{nil, {0}, {5, 5}, {-3, -3}, {math.NaN()}, {1e-320, 0}, {-1e308, 1e308}, {1e15, 1e15 + 1}, {-7, -2}, {1e9, 1e9 + 3}} {
		curve := detectors.Curve{Window: 1, Positions: make([]int, len(values)), Values: values}
		for _, f := range []*Figure{
			Lines{Series: []Series{{X: values, Y: values}}}.Draw("", ""),
			Histogram{Samples: []Sample{{Values: values}}}.Draw("", ""),
			Spectrum{Curves: []detectors.Curve{curve, curve}}.Draw("", ""),
		} {
			eachShape(f.marks, func(s shape) {
				for _, p := range slices.Concat(s.lines...) {
					if !(p.x >= 0 && p.x <= f.width && p.y >= 0 && p.y <= f.height) {
						t.Fatalf("%v gives the point %v", values, p)
					}
				}
			})
		}
	}
}

func eachShape(marks []mark, visit func(shape)) {
	for _, m := range marks {
		switch m := m.(type) {
		case shape:
			visit(m)
		case group:
			eachShape(m.marks, visit)
		}
	}
}

func TestTraceKeepsPeaksOfALongCurve(t *testing.T) {
	xs, ys := make([]float64, 100_000), make([]float64, 100_000)
	for i := range xs {
		xs[i], ys[i] = float64(i), math.Sin(float64(i))
	}
	ys[12_345], ys[54_321] = 10, -10
	line := panel{box{0, 0, 100, 100}, extent(xs), Range{-10, 10}}.trace(xs, ys)[0]
	at := func(x, y float64) bool {
		return slices.ContainsFunc(line, func(p point) bool { return math.Abs(p.x-x) < 2 && p.y == y })
	}
	if len(line) > 102 || !at(12.3, 0) || !at(54.3, 100) {
		t.Errorf("%d points: %v", len(line), line)
	}
}

func TestCliques(t *testing.T) {
	got := cliques([]float64{1, 1.5, 1.9, 2.6, 5}, 1)
	if want := []Range{{1, 1.9}, {1.9, 2.6}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestProcessHighlightsWhatChanged(t *testing.T) {
	figures := gallery(t)
	var changed []string
	for _, m := range figures[len(figures)-1].marks {
		if g, ok := m.(group); ok && g.class == "changed" {
			changed = append(changed, g.tip)
		}
	}
	if len(changed) != 2 || !slices.Contains(changed, "Control Claim") { // and the start event
		t.Errorf("highlighted %q", changed)
	}
}
