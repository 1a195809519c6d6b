package xes

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A role is what an event's key is used for, apart from naming the activity.
type role uint8

const (
	noRole role = iota
	resourceRole
	startRole
	endRole
	lifecycleRole
	instanceRole
	roles
)

var standardKeys = [roles]string{"", records.ResourceKey, records.StartKey, records.TimeKey, records.LifecycleKey, records.InstanceKey}

// A key is a key of events, with what its values are for.
type key struct {
	name      string
	role      role
	part      int // its place in the classifier, or -1
	attribute *records.Attribute
	next      *key // the key that followed it last time
	inEvent   bool // the open event has it already
}

// keys knows the keys that a document has used so far.
type keys struct {
	schema     eventlog.Schema
	id         string // the key of a trace's id
	hasID      bool
	given      [roles]string // by the user
	classifier []string
	declared   []string // the names of the document's classifiers
	byName     map[string]*key
	last       *key
}

func newKeys(schema eventlog.Schema) *keys {
	given := schema.Columns
	k := &keys{
		schema: schema, id: cmp.Or(given.Case, records.NameKey),
		given:      [roles]string{"", given.Resource, given.Start, given.End, given.Lifecycle, given.Instance},
		classifier: []string{cmp.Or(given.Activity, records.NameKey)},
		byName:     map[string]*key{}, last: &key{},
	}
	if schema.Classifier != "" {
		k.classifier = nil
		for name := range strings.SplitSeq(schema.Classifier, "+") {
			k.classifier = append(k.classifier, strings.TrimSpace(name))
		}
	}
	return k
}

// classifierKey matches a key in a classifier's list. One with spaces has quotes.
var classifierKey = regexp.MustCompile(`'[^']+'|\S+`)

// declare adopts a classifier of the document, if the user asked for it.
func (k *keys) declare(name, list string) {
	const most = 100 // classifiers to suggest, and keys in one
	if len(k.declared) < most {
		k.declared = append(k.declared, fmt.Sprintf("%.100s", name))
	}
	names := classifierKey.FindAllString(strings.Clone(list), most)
	if name == "" || !strings.EqualFold(name, k.schema.Classifier) || len(names) == 0 || len(k.byName) > 0 {
		return
	}
	for i := range names {
		names[i] = strings.Trim(names[i], "'")
	}
	k.classifier = names
}

// find returns the key of that name, or nil if its values are not wanted.
// Events mostly list their keys in one order, which saves looking them up.
func (k *keys) find(name string, builder *records.Builder) (found *key, err error) {
	if found = k.last.next; found == nil || found.name != name {
		if found = k.byName[name]; found == nil {
			if found, err = k.add(name, builder); found == nil {
				return nil, err
			}
		}
		k.last.next = found
	}
	k.last = found
	return found, nil
}

func (k *keys) add(name string, builder *records.Builder) (*key, error) {
	added := key{part: slices.Index(k.classifier, name)}
	for r := noRole + 1; r < roles; r++ {
		// Where the classifier has the lifecycle, each state is an activity of its own.
		if name == cmp.Or(k.given[r], standardKeys[r]) && (r != lifecycleRole || added.part < 0) {
			added.role = r
		}
	}
	if added.role == noRole && added.part < 0 {
		var err error
		if added.attribute, err = builder.EventAttribute(name); added.attribute == nil {
			return nil, err
		}
	}
	added.name = strings.Clone(name)
	k.byName[added.name] = &added
	return &added, nil
}

// report notes which keys were used, and fails if the user named one in vain.
func (k *keys) report(summary *eventlog.Summary) error {
	summary.Keys = slices.Sorted(maps.Keys(k.byName))
	if name := k.schema.Classifier; slices.Equal(k.classifier, []string{name}) && k.byName[name] == nil {
		return suggest.Unknown("classifier or event key", name, slices.Concat(k.declared, summary.Keys))
	}
	given := k.given[:]
	if k.schema.Classifier != "" || k.schema.Columns.Activity != "" {
		given = slices.Concat(given, k.classifier)
	}
	for _, name := range given {
		if name != "" && name != eventlog.NoColumn && k.byName[name] == nil {
			return suggest.Unknown("event key", name, summary.Keys)
		}
	}
	if id := k.schema.Columns.Case; id != "" && !k.hasID {
		return fmt.Errorf("no trace has the key %q; each trace is a case, so leave out --case-column", id)
	}
	var used [roles]string
	for _, found := range k.byName {
		used[found.role] = found.name
	}
	summary.Columns = eventlog.Columns{
		Case: k.id, Activity: strings.Join(k.classifier, "+"), Resource: used[resourceRole],
		Start: used[startRole], End: used[endRole], Lifecycle: used[lifecycleRole], Instance: used[instanceRole],
	}
	return nil
}

// A keyList holds the first keys of something that is left out.
type keyList []string

const mostListed = 8

func (l *keyList) add(key string) {
	if len(*l) <= mostListed && !slices.Contains(*l, key) {
		*l = append(*l, strings.Clone(key))
	}
}

func (l keyList) note(builder *records.Builder, what string) {
	if len(l) > mostListed {
		builder.Notef("%s left out: %s and more", what, records.Some(l[:mostListed]))
	} else if l != nil {
		builder.Notef("%s left out: %s", what, records.Some(l))
	}
}
