package emd

import (
	"strings"
	"testing"
)

func TestPanicInWorkerIsAnError(t *testing.T) {
	err := inParallel(t.Context(), 2, 10, func(_, task int) error {
		if task == 7 {
			panic("task seven")
		}
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "task seven") {
		t.Errorf("got %v, want the panic as an error", err)
	}
}
