//go:build unix

package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
)

// A bench runs jobs on a worker in the shell. It notes its start in the file
// starts, and then runs the file "do" for each job, with $job set.
type bench struct {
	*testing.T
	host     Host
	resolver *Resolver
	files    *Files
}

const greeting = `echo loading; echo '{"worker": 1}'`

func newBench(t *testing.T, start string) *bench {
	t.Chdir(t.TempDir())
	script := `echo >>starts; ` + start + `
answer() { echo "{\"job\": $job, \"detections\": [{\"position\": $1}]$2}"; }
job=0
while read -r line; do job=$((job+1)); echo "$line" >>requests; . ./do; done`
	resolver, err := NewResolver(nil, []string{"mine=sh worker.sh"})
	if err := errors.Join(err, os.WriteFile("worker.sh", []byte(script), 0o600)); err != nil {
		t.Fatal(err)
	}
	b := &bench{T: t, resolver: resolver, files: NewFiles(dailyLog(3))}
	t.Cleanup(b.files.Remove)
	t.Cleanup(b.host.Close)
	return b
}

// run runs one job, in which the worker does some commands.
func (b *bench) run(ctx context.Context, commands string) (*Job, drift.Detections, error) {
	d, err := b.resolver.New("mine:version=1,Note=a b")
	// The shell may still be reading the last job's file.
	if err := errors.Join(err, os.RemoveAll("do"), os.WriteFile("do", []byte(commands), 0o600)); err != nil {
		b.Fatal(err)
	}
	job, err := b.host.Prepare(b.Context(), d, b.files)
	if err != nil {
		return nil, drift.Detections{}, err
	}
	found, _, err := detectors.Run(ctx, job, b.files.log)
	return job, found, err
}

func (b *bench) mustRun(commands string, position int) *Job {
	b.Helper()
	job, found, err := b.run(b.Context(), commands)
	if err != nil || len(found.Detections) != 1 || found.Detections[0].Position != position {
		b.Fatalf("%s: got %+v, %v", commands, found, err)
	}
	return job
}

func (b *bench) starts() int {
	starts, _ := os.ReadFile("starts")
	return len(starts)
}

func TestWorkerTakesJobAfterJob(t *testing.T) {
	b := newBench(t, greeting)
	b.mustRun(`answer 1`, 1)
	b.mustRun(`echo chat; echo '{"loss": 3}'; printf '50%%...'; answer 2`, 2)
	if job := b.mustRun(`answer 3 ', "seconds": 0.000001'`, 3); job.Elapsed != time.Microsecond {
		t.Errorf("billed %v", job.Elapsed)
	}
	path, _ := b.files.path(t.Context(), "csv")
	want := ""
	for job := range 3 {
		want += fmt.Sprintf(`{"job":%d,"log":%q,"cases":3,"settings":{"note":"a b"}}`+"\n", job+1, path)
	}
	if got, _ := os.ReadFile("requests"); string(got) != want || b.starts() != 1 {
		t.Errorf("%d starts, with the requests\n%swant\n%s", b.starts(), got, want)
	}
	b.files.Remove()
	if _, err := os.Stat(path); err == nil {
		t.Errorf("%s was left behind", path)
	}
}

func TestWorkerAfterAFailure(t *testing.T) {
	for _, test := range []struct {
		commands, want string
		replaced       bool
	}{
		{`printf '{"job": %d, "error": "Traceback\\nKeyError"}\n' $job`, "Traceback\n    KeyError", false},
		{`answer 4`, "position 4 is outside the log", false},
		{`printf 'last words'; exit 7`, "exit status 7\n  standard output:\n    last words", true},
		{`exit 0`, "ended with no answer", true},
		{`answer NaN`, "NaN", true},
		{`job=9; answer 1`, `must have "job": 1`, true},
		{`echo '{"detections": []}'`, `must have "job": 1`, true},
		{`yes | tr -d '\n'`, "limit of 64 MB", true},
	} {
		t.Run(test.want, func(t *testing.T) {
			b := newBench(t, greeting)
			if _, _, err := b.run(t.Context(), test.commands); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %.300v", err)
			}
			if b.mustRun(`answer 2`, 2); (b.starts() == 2) != test.replaced {
				t.Errorf("%d starts", b.starts())
			}
		})
	}
}

func TestWorkerThatHangsIsReplaced(t *testing.T) {
	b := newBench(t, greeting)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, _, err := b.run(ctx, `sleep 1000`); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	b.mustRun(`answer 2`, 2)
}

func TestWorkerThatCannotStart(t *testing.T) {
	for start, want := range map[string]string{
		`echo ImportError >&2; exit 1`:              "ImportError",
		`echo '{"detections": []}'`:                 "--plugin",
		`echo '{"worker": 2}'`:                      "protocol 2",
		`echo '{"worker": 1, "log_format": "xls"}'`: `"xls"`,
	} {
		t.Run(want, func(t *testing.T) {
			b := newBench(t, start)
			for range 2 * maxFailedStarts {
				if _, _, err := b.run(t.Context(), ``); err == nil || !strings.Contains(err.Error(), want) {
					t.Fatalf("got %v", err)
				}
			}
			if b.starts() != maxFailedStarts {
				t.Errorf("%d starts", b.starts())
			}
		})
	}
}

// The memory is that of a child, as it is behind a launcher such as `conda run`.
func TestPeakMemoryIsThatOfTheJob(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux measures a worker")
	}
	const size = 50 << 20
	b := newBench(t, greeting)
	fill := fmt.Sprintf(`mkfifo pipe; dd if=/dev/zero bs=%d count=1 of=pipe & exec 3<pipe; head -c 1 <&3; answer 1`, size)
	large := b.mustRun(fill, 1).PeakBytes
	small := b.mustRun(`kill $!; wait; answer 1`, 1).PeakBytes
	if large < size || large > 2*size || small == 0 || small > size/2 {
		t.Errorf("peaks of %d and %d bytes, with %d and 0 in use", large, small, size)
	}
}
