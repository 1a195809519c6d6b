package schema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/internal/schema"
)

func TestKeysUnderAName(t *testing.T) {
	for path, want := range map[string]string{
		"Batches":      "at every sequential share size speed wait",
		"pools.leave":  "length share",
		"model.random": "activities load seed",
	} {
		keys, err := schema.Keys(path)
		var names []string
		for _, key := range keys {
			names = append(names, key.Name)
		}
		if err != nil || !slices.Equal(names, strings.Fields(want)) {
			t.Errorf("%s has %v, %v; want %s", path, names, err, want)
		}
	}
	if _, err := schema.Keys("batchs"); err == nil || !strings.Contains(err.Error(), "batches") {
		t.Errorf("a misspelling gives %v", err)
	}
}
