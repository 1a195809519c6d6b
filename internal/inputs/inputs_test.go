package inputs_test

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/inputs"
)

// begin starts a command in a folder that holds the file "in".
func begin(t *testing.T) (ctx context.Context, end func()) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("in", []byte("data"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, end = inputs.Track(t.Context(), nil)
	t.Cleanup(end)
	return ctx, end
}

func TestAnInputIsKnownUnderEveryName(t *testing.T) {
	ctx, _ := begin(t)
	if err := errors.Join(os.Symlink("in", "soft"), os.Link("in", "hard"), os.Symlink(".", "here")); err != nil {
		t.Skip(err)
	}
	inputs.Add("soft")
	for path, refused := range map[string]bool{"in": true, "./soft": true, "hard": true, "here/in": true, "out": false, os.DevNull: false, "": false} {
		if err := inputs.Reserve(ctx, "a", path); (err != nil) != refused {
			t.Errorf("%q: got %v", path, err)
		}
	}
	for path, refused := range map[string]bool{"here/out": true, "new/../out": true, "new/out": false, os.DevNull: false} {
		if err := inputs.Reserve(ctx, "b", path); (err != nil) != refused {
			t.Errorf("%q for a second purpose: got %v", path, err)
		}
	}
}

func TestAnOutputThatIsReadLaterIsKept(t *testing.T) {
	ctx, end := begin(t)
	if err := inputs.Reserve(ctx, "a", "in"); err != nil {
		t.Fatal(err)
	}
	inputs.Add("in")
	err := atomicfile.WriteBytes("in", nil)
	if data, _ := os.ReadFile("in"); err == nil || string(data) != "data" {
		t.Errorf("got %v, and %q", err, data)
	}
	end()
	if err := atomicfile.WriteBytes("in", nil); err != nil {
		t.Errorf("after the command: %v", err)
	}
}

func TestACommandDoesNotHinderOtherWork(t *testing.T) {
	begin(t)
	inputs.Add("in") // by another goroutine, for all that the command knows
	later, end := inputs.Track(t.Context(), nil)
	defer end()
	if err := errors.Join(inputs.Reserve(later, "a", "in"), atomicfile.WriteBytes("in", nil)); err != nil {
		t.Error(err)
	}
}
