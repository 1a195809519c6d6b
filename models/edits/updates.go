package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// updates are what the activities do to one attribute.
type updates yamlfile.Map[[]update]

// An update is one line of what an activity does to an attribute.
type update struct {
	When models.Condition `doc:"The cases that it applies to. Such as amount > 1500."`
	draw
	Add   amount   `doc:"A number or distribution that is added."`
	Times amount   `doc:"A number or distribution that it is multiplied by."`
	Keep  *float64 `least:"none" doc:"With number: the part of the old value that is added."`
	Pos   yamlfile.Pos
}

// UnmarshalNode reads the lines by activity.
func (us *updates) UnmarshalNode(n yamlfile.Node) error {
	return n.Decode((*yamlfile.Map[[]update])(us))
}

func (*updates) Schema() yamlfile.Schema { return yamlfile.SchemaOf[map[string][]update]() }

func (us updates) apply(m *models.Model, to *models.Attribute) (err error) {
	applyEach(&err, yamlfile.Map[[]update](us), func(name string, lines []update) error {
		tasks, err := nodesNamed(m, models.Task, name)
		if err != nil {
			return err
		}
		var activities []string
		for _, n := range tasks {
			activities = append(activities, n.Name)
		}
		for _, activity := range distinct(activities) {
			if err := cmp.Or(setUpdates(to, activity, lines), m.CheckValueCount()); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

func (us updates) checkConditions(m *models.Model) error {
	for _, e := range us {
		for _, line := range e.Value {
			if _, _, err := line.When.Names(m); err != nil {
				return line.Pos.Wrap(err)
			}
		}
	}
	return nil
}

// setUpdates replaces the updates that an activity makes. A factor or a reshape
// that stands alone applies to each of those in place.
func setUpdates(to *models.Attribute, activity string, lines []update) error {
	old := updatesAt(to.Updates, activity)
	to.Updates = slices.DeleteFunc(to.Updates, func(u models.Update) bool { return u.Activity == activity })
	if len(lines) == 1 && len(old) > 0 && lines[0].When == "" && lines[0].amount().isRelative() {
		for _, u := range old {
			if err := lines[0].appendTo(to, u); err != nil {
				return err
			}
		}
		return nil
	}
	for i, line := range lines {
		if line.When == "" && i < len(lines)-1 {
			return line.Pos.Wrap(errDefaultNotLast)
		}
		u := models.Update{Activity: activity}
		if j := slices.IndexFunc(old, func(u models.Update) bool { return u.When == line.When || u.When == "" }); j >= 0 {
			u = old[j]
		} else if line.amount().isRelative() {
			return line.Pos.Errorf("%s has no update of %s for %s to change; write a number, or such as {times: 1.5}", activity, to.Name, line.amount())
		}
		u.When, u.Among = line.When, models.Span{}
		if err := line.appendTo(to, u); err != nil {
			return err
		}
	}
	return nil
}

func (line update) amount() amount { return cmp.Or(line.Number, line.Add, line.Times) }

// appendTo gives an attribute the update that the line makes of u.
func (line update) appendTo(to *models.Attribute, u models.Update) error {
	switch {
	case line.ways()+ways(line.Add != "", line.Times != "") != 1:
		return line.Pos.Wrap(errors.New("an update has one of values, labels, number, add and times; write such as {add: 10}"))
	case line.Keep != nil && line.Number == "":
		return line.Pos.Wrap(errors.New("keep goes with number, as in {keep: 0.8, number: 10}"))
	case len(u.Values) > 0 && line.amount() != "":
		return line.Pos.Wrap(fmt.Errorf("attribute %q is a text; give it values, such as {values: {done: 1}}", to.Name))
	case !line.amount().isRelative():
		u.Keep, u.Multiply = float64(ways(line.Add != "")), line.Times != ""
	}
	u.Keep, line.Number = *cmp.Or(line.Keep, &u.Keep), line.amount()
	err := line.set(to.Name, &u.Values, &u.Number)
	to.Updates = append(to.Updates, u)
	return line.Pos.Wrap(err)
}

func updatesAt(all []models.Update, activity string) (at []models.Update) {
	for _, u := range all {
		if u.Activity == activity {
			at = append(at, u)
		}
	}
	return at
}

// updaters returns the activities that make any of the updates, sorted.
func updaters(old, now []models.Update) (activities []string) {
	for _, u := range slices.Concat(old, now) {
		activities = append(activities, u.Activity)
	}
	return distinct(activities)
}

// renameUpdater has an activity make the updates of the one that it replaces,
// and passes the conditions of all updates to rename.
func renameUpdater(m *models.Model, old, now string, rename func(string) string) {
	for _, a := range m.Attributes {
		for i := range a.Updates {
			u := &a.Updates[i]
			if u.When = models.Condition(rename(string(u.When))); u.Activity == old {
				u.Activity = now
			}
		}
	}
}

// blendUpdates moves the numbers of an activity's updates if the old and the new
// ones correspond. If not, the part t of its events follow the new ones.
func blendUpdates(oldAll, all []models.Update, t float64) (blended []models.Update) {
	for _, activity := range updaters(oldAll, all) {
		old, now := updatesAt(oldAll, activity), updatesAt(all, activity)
		if len(old) == 0 {
			old = idle(now)
		} else if len(now) == 0 {
			now = idle(old)
		}
		switch {
		case slices.EqualFunc(old, now, func(a, b models.Update) bool {
			return a.When == b.When && a.Multiply == b.Multiply && a.Among == b.Among && len(a.Values) <= len(b.Values)
		}):
			for i, from := range old {
				u := &now[i]
				u.Keep, u.Number = between(from.Keep, u.Keep, t), from.Number.Blend(u.Number, t)
				blendValues(from.Values, u.Values, t)
			}
		case t < 1:
			now = append(among(now, models.Span{From: 0, To: t}), among(old, models.Span{From: t, To: 1})...)
		}
		blended = append(blended, now...)
	}
	return blended
}

// idle returns updates that correspond to these and change nothing. There are
// none if one of them replaces the value.
func idle(updates []models.Update) []models.Update {
	updates = slices.Clone(updates)
	for i, u := range updates {
		switch {
		case u.Multiply:
			updates[i].Number = models.Fixed(1)
		case u.Keep == 1:
			updates[i].Number = models.Fixed(0)
		default:
			return nil
		}
	}
	return updates
}

func among(updates []models.Update, part models.Span) []models.Update {
	for i, u := range updates {
		from, to := u.Among.Ends()
		updates[i].Among = models.Span{From: between(part.From, part.To, from), To: between(part.From, part.To, to)}
	}
	return updates
}
