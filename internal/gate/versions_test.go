package gate

import (
	"maps"
	"strings"
	"testing"
)

func TestIdentityLeavesOutOnlyTheVersion(t *testing.T) {
	for name, want := range map[string]string{
		"p:version=1":                  "p",
		"p:a=1,version=1.2,b=*":        "p:a=1,b=*",
		`p:version=1\,2,a=x\,version=`: `p:a=x\,version=`,
		"p:subversion=1":               "p:subversion=1",
	} {
		if got := identity(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestVersionsMeetTheirForerunners(t *testing.T) {
	sides := func(versions string) map[contestant]side {
		all := map[contestant]side{}
		for _, v := range strings.Split(versions, "") {
			all[contestant{spec: "p:version=" + v}] = side{{Scenario: v}: {}}
		}
		return all
	}
	for runs, want := range map[[2]string]map[string]string{
		{"1", "2"}:   {"2": "1"},
		{"12", "13"}: {"1": "1", "3": "2"},
		{"1", "12"}:  {"1": "1", "2": "1"},
		{"12", "1"}:  {"1": "1", "2": "2"}, // which the gate then finds missing
	} {
		got := map[string]string{}
		for name, s := range renamed(sides(runs[0]), sides(runs[1])) {
			got[strings.TrimPrefix(name.spec, "p:version=")] = s.logs()[0].Scenario
		}
		if !maps.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", runs, got, want)
		}
	}
}
