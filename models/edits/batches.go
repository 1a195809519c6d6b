package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

type batch struct {
	Size       *int         `yaml:",short" doc:"So many items close it, up to 1000000; 0 for no limit."`
	Wait       *lapse       `doc:"The longest wait of its first item, such as 4h; or none."`
	Every      *lapse       `doc:"The time between closings, such as 2h, counted as a rota's turns are; or none."`
	At         *schedule    `doc:"The times at which it closes, such as Mon-Fri 16:00; or none."`
	Sequential *bool        `doc:"Its items are done one after another. By default they start and end together, and take the time of the first."`
	Speed      *float64     `doc:"Service times in the batch are divided by it."`
	Share      *probability `doc:"The part of the items that are batched. By default all."`
	isNone     bool
}

// UnmarshalNode lets the size stand alone, or the word none.
func (b *batch) UnmarshalNode(n yamlfile.Node) error {
	if b.isNone = isNone(n); b.isNone {
		return nil
	}
	type long batch
	return n.Decode((*long)(b))
}

func (*batch) Schema() yamlfile.Schema {
	type long batch
	return yamlfile.Either(none, yamlfile.SchemaOf[long]())
}

type schedule struct{ instants }

// UnmarshalNode reads times, or none.
func (s *schedule) UnmarshalNode(n yamlfile.Node) error {
	if isNone(n) {
		return nil
	}
	return n.Decode(&s.instants)
}

func (b batch) apply(m *models.Model, activity string) error {
	if b.Speed != nil && *b.Speed == 0 {
		return errors.New("a batch has speed 0; use a number above 0, where 1 is normal")
	}
	tasks, err := nodesNamed(m, models.Task, activity)
	for _, task := range tasks {
		to := models.Batch{Share: 1}
		if len(task.Batches) > 0 {
			to = task.Batches[len(task.Batches)-1]
		}
		if task.Batches = nil; !b.isNone {
			b.change(&to)
			task.Batches, err = []models.Batch{to}, cmp.Or(err, to.Validate())
		}
	}
	return err
}

func (b batch) change(to *models.Batch) {
	to.Size, to.Sequential = *cmp.Or(b.Size, &to.Size), *cmp.Or(b.Sequential, &to.Sequential)
	setIf(&to.Wait, b.Wait)
	setIf(&to.Every, b.Every)
	setIf(&to.Speed, b.Speed)
	setIf(&to.Share, b.Share)
	if b.At != nil {
		to.Schedule = b.At.Calendar
	}
}

// blendBatches moves the numbers of batches that close in the same way, where
// no batch counts as one of size 1 that does not wait. Otherwise the items pass
// over from the old batches to the new.
func blendBatches(old, batches []models.Batch, t float64) (blended []models.Batch) {
	isTimeless := func(b []models.Batch) bool { return len(b) == 1 && b[0].Schedule.AlwaysOpen() }
	switch {
	case len(old) == 0 && isTimeless(batches):
		return []models.Batch{blendBatch(models.Batch{Share: batches[0].Share, Size: 1}, batches[0], t)}
	case len(batches) == 0 && isTimeless(old) && t < 1:
		return blendBatches(nil, old, 1-t)
	case slices.EqualFunc(old, batches, closeAlike):
		for i, b := range batches {
			blended = append(blended, blendBatch(old[i], b, t))
		}
		return blended
	case t >= 1:
		return batches
	}
	for i, b := range slices.Concat(old, batches) {
		if i < len(old) {
			b.Share *= 1 - t
		} else {
			b.Share *= t
		}
		blended = append(blended, b)
	}
	return blended
}

func closeAlike(a, b models.Batch) bool {
	return (a.Size > 0) == (b.Size > 0) && (a.Wait > 0) == (b.Wait > 0) && (a.Every > 0) == (b.Every > 0) &&
		a.Sequential == b.Sequential && a.Schedule.String() == b.Schedule.String()
}

func blendBatch(old, b models.Batch, t float64) models.Batch {
	const instant = 0.001
	if b.Size > 0 {
		b.Size = max(1, wholeBetween(old.Size, b.Size, t))
	}
	if b.Wait > 0 {
		b.Wait = max(instant, between(old.Wait, b.Wait, t))
	}
	if b.Every > 0 {
		b.Every = max(instant, between(old.Every, b.Every, t))
	}
	b.Share = min(max(0, between(old.Share, b.Share, t)), 1)
	b.Speed = between(cmp.Or(old.Speed, 1), cmp.Or(b.Speed, 1), t)
	return b
}

func batchesText(n *models.Node) string {
	var texts []string
	for _, b := range n.Batches {
		speed := cmp.Or(b.Speed, 1)
		if b.Share == 0 || b.Size == 1 && speed == 1 {
			continue
		}
		var parts []string
		add := func(applies bool, format string, value any) {
			if applies {
				parts = append(parts, fmt.Sprintf(format, value))
			}
		}
		add(b.Size > 0, "size %d", b.Size)
		add(b.Wait > 0, "within %s", lapse(b.Wait))
		add(b.Every > 0, "every %s", lapse(b.Every))
		add(b.Every > 0 && b.Schedule.AlwaysOpen() && b.Schedule.Zone().String() != "UTC", "in %s", b.Schedule.Zone())
		add(!b.Schedule.AlwaysOpen(), "at %s", b.Schedule)
		add(b.Sequential, "%s", "one after another")
		add(speed != 1, "speed %.4g", speed)
		add(b.Share < 1, "for %s", probability(b.Share))
		texts = append(texts, strings.Join(parts, ", "))
	}
	return cmp.Or(list(texts), "none")
}
