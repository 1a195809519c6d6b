//go:build unix

package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// detect runs a shell script as the plug-in "mine" on a log of three cases.
func detect(ctx context.Context, t *testing.T, settings, script string) (drift.Detections, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my script")
	var r Resolver
	if err := errors.Join(os.WriteFile(path, []byte(script), 0o600), r.Add(fmt.Sprintf("mine=sh '%s'", path))); err != nil {
		t.Fatal(err)
	}
	d, err := r.New("mine:" + settings)
	if err != nil {
		t.Fatal(err)
	}
	log := &eventlog.Log{Order: drift.TimeOrder}
	for _, id := range []string{"17", "18", "99"} {
		log.Append(id, eventlog.Event{Activity: "a"})
	}
	log.EventAttributes = []eventlog.Attribute{
		{Name: "claim", Kind: eventlog.Integer, Values: []float64{17, 18, 99}},
		{Name: "cost", Kind: eventlog.Integer, Values: []float64{17, 2, 3}},
	}
	found, _, err := detectors.Run(ctx, d, log)
	return found, err
}

func TestAnswer(t *testing.T) {
	found, err := detect(t.Context(), t, "", `echo working >&2; echo '{"detections": [{"position": 2, "alarm": 3}]}'`)
	if err != nil || found.Order != drift.TimeOrder || len(found.Detections) != 1 || found.Detections[0].Alarm != 3 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestWhatTheProgramGets(t *testing.T) {
	seen := filepath.Join(t.TempDir(), "seen")
	script := fmt.Sprintf(`{ dirname "$1"; basename "$1"; echo "$# $2"; cat "$1"; } >'%s'; echo '{"detections": []}'`, seen)
	if _, err := detect(t.Context(), t, "version=2,timing=online,note=a $b", script); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(seen)
	dir, got, _ := strings.Cut(string(data), "\n")
	if want := "log.csv\n2 note=a $b\ncase_id,activity,resource,start_time,end_time,cost\n0,a,,,,17\n1,a,,,,2\n2,a,,,,3\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Errorf("%s was left behind", dir)
	}
}

func TestFailuresShowTheOutput(t *testing.T) {
	for script, want := range map[string][]string{
		`echo Traceback >&2; exit 4`:                 {"exit status 4", "Traceback"},
		`echo oops; kill -KILL $$`:                   {"killed", "oops"},
		`printf 'no \033[2Jidea'`:                    {"not a JSON object", "no [2Jidea"},
		`true`:                                       {"not a JSON object"},
		`echo '{"changes": []}'`:                     {`no "detections" list`, `{"changes": []}`},
		`echo '{"detections": [{"position": 4}]}'`:   {"position 4 is outside the log"},
		`echo '{"cases": 9, "detections": []}'`:      {"counts 9 cases, but was given 3"},
		`echo '{"format": 2, "detections": []}'`:     {"newer"},
		`yes flood`:                                  {"limit of 64 MB", "flood"},
		`yes noise | head -n 9999 >&2; echo end >&2`: {"noise\n    end"},
	} {
		_, err := detect(t.Context(), t, "", script)
		for _, part := range want {
			if err == nil || !strings.Contains(err.Error(), part) || len(err.Error()) > 4*shownBytes {
				t.Errorf("%s: got %.300v, want %q", script, err, part)
			}
		}
	}
}

// The child in each script holds a pipe open, which ends only when the child does.
func TestChildrenEndWithTheJob(t *testing.T) {
	for ending, hangs := range map[string]bool{`wait`: true, `echo '{"detections": []}'`: false} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			file, err := os.Open(pipe)
			if hangs {
				cancel()
			}
			_, _ = io.ReadAll(file)
			ended <- errors.Join(err, file.Close())
		}()
		_, err := detect(ctx, t, "", fmt.Sprintf(`echo thinking >&2; sleep 1000 3>'%s' & %s`, pipe, ending))
		stopped := errors.Is(err, context.Canceled) && strings.Contains(err.Error(), "thinking")
		if hangs && !stopped || !hangs && err != nil {
			t.Errorf("%s: got %v", ending, err)
		}
		if err := <-ended; err != nil {
			t.Error(err)
		}
		cancel()
	}
}

func TestSpecFindsOnlyPrefixedPrograms(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "driftbench-found"), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	d, err := Resolver{}.New("found:version=1.2")
	if err != nil {
		t.Fatal(err)
	}
	if version, isPlugin := Version(d); version != "1.2" || !isPlugin {
		t.Errorf("version %q, %v", version, isPlugin)
	}
	for _, spec := range []string{"sh", "/bin/sh", "x/../../bin/sh", "found:log-format=pdf"} {
		if _, err := (Resolver{}).New(spec); err == nil {
			t.Errorf("%s was accepted", spec)
		}
	}
}

func TestFingerprintFollowsTheNamedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	fingerprint := func(command, settings string) (string, error) {
		var r Resolver
		err := r.Add("p=" + command)
		d, errNew := r.New("p:" + settings)
		if err := errors.Join(err, errNew); err != nil {
			t.Fatal(err)
		}
		return r.Fingerprint(d)
	}
	for _, test := range []struct {
		command, settings, file string
		covered                 bool
	}{
		{"./program", "", "program", true},
		{"sh 'my script'", "", "my script", true},
		{"sh --model=weights", "", "weights", true},
		{`sh -c "cd /nowhere; python3 a.py"`, "", "a.py", true},
		{"sh -cp a.jar:b.jar", "", "b.jar", true},
		{"sh -m mine.cli", "", "mine/deep/util.py", true},
		{"sh", "config=my file", "my file", true},
		{"sh -m mine", "", "mine/__pycache__/util.pyc", false},
		{"sh a.py", "", "b.py", false},
	} {
		var hashes []string
		for _, text := range []string{"old", "old", "new"} {
			err := errors.Join(os.MkdirAll(filepath.Dir(test.file), 0o700), os.WriteFile(test.file, []byte(text), 0o700))
			hash, errHash := fingerprint(test.command, test.settings)
			if hashes = append(hashes, hash); err != nil || errHash != nil {
				t.Fatal(err, errHash)
			}
		}
		if hashes[0] != hashes[1] || (hashes[1] != hashes[2]) != test.covered {
			t.Errorf("%+v: got %q", test, hashes)
		}
	}
	if _, err := fingerprint("sh run .", ""); err == nil {
		t.Error("the current folder, which holds the runs, has a fingerprint")
	}
}

func TestBadDefinitions(t *testing.T) {
	for _, definition := range []string{"mine", "=sh", "mine=", "mine=sh 'a", "mine=no-such-program"} {
		if err := new(Resolver).Add(definition); err == nil {
			t.Errorf("%s was accepted", definition)
		}
	}
}

func FuzzSplitCommand(f *testing.F) {
	f.Add(`C:\my tools\python.exe`, `it's`)
	f.Fuzz(func(t *testing.T, program, argument string) {
		words, err := splitCommand(fmt.Sprintf(` '%s'  -x"%s"`, program, argument))
		if !strings.Contains(program, `'`) && !strings.Contains(argument, `"`) && !slices.Equal(words, []string{program, "-x" + argument}) {
			t.Errorf("got %q, %v", words, err)
		}
	})
}
