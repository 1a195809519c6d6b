package build

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"testing"
)

func TestIDIsTheHashOfTheExecutable(t *testing.T) {
	program, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(program)
	if got, err := ID(); err != nil || got != hex.EncodeToString(sum[:8]) {
		t.Errorf("got %q, %v; want %x", got, err, sum[:8])
	}
}

func TestTheLinkersVersionWins(t *testing.T) {
	if Version() == "" {
		t.Error("there is no version without the linker's")
	}
	version = "v1.2.3"
	defer func() { version = "" }()
	if got := Version(); got != "v1.2.3" {
		t.Errorf("got %q", got)
	}
}
