package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

type handover struct {
	Keep      probability `doc:"The share of the tasks that stay with the latest who worked on the case, of those who may do them."`
	Favourite probability `doc:"The share that go to the favourite colleague of the latest who worked on it."`
	Colleague *int        `least:"1" doc:"How many seats further on the favourite sits, around all who may do the task; by default 1. Someone of another pool counts from the seat with their own number."`
	From      string      `doc:"The activity whose resource counts; by default the latest."`
}

// UnmarshalNode reads shares, or one word that stands for all the items.
func (h *handover) UnmarshalNode(n yamlfile.Node) error {
	type long handover
	var word string
	if err := decodeShort(n, (*long)(h), &word); err != nil || n.IsMap() {
		return err
	}
	switch strings.ToLower(word) {
	case "keep":
		h.Keep = 1
	case "favourite":
		h.Favourite = 1
	case "none":
	default:
		return suggest.Unknown("handover", word, handoverWords)
	}
	return nil
}

var handoverWords = []string{"keep", "favourite", "none"}

func (*handover) Schema() yamlfile.Schema {
	type long handover
	return yamlfile.Either(yamlfile.Words(handoverWords...), yamlfile.SchemaOf[long]())
}

func (h handover) apply(m *models.Model, activity string) error {
	colleague := *cmp.Or(h.Colleague, new(1))
	switch {
	case h.From != "" && !slices.Contains(m.Activities(), h.From):
		return suggest.Unknown("activity", h.From, m.Activities())
	case h.Keep+h.Favourite > 1+1e-6:
		return errors.New("keep and favourite are more than 100% in all; lower one")
	case h.Colleague != nil && h.Favourite == 0 || h.From != "" && h.Keep+h.Favourite == 0:
		return errors.New("the handover has no share; add one, such as favourite: 80%")
	case colleague < 1 || colleague > models.MaxResources:
		return fmt.Errorf("the colleague is %d places on; use 1 to %d", colleague, models.MaxResources)
	}
	rules := slices.DeleteFunc([]models.Handover{
		{Share: float64(h.Keep), From: h.From}, {Share: float64(h.Favourite), From: h.From, Colleague: colleague},
	}, func(h models.Handover) bool { return h.Share == 0 })
	tasks, err := nodesNamed(m, models.Task, activity)
	for _, task := range tasks {
		task.Handovers = slices.Clone(rules)
	}
	return err
}

// blendHandovers moves the share of each handover that either side has.
func blendHandovers(old, handovers []models.Handover, t float64) []models.Handover {
	var all []models.Handover
	for _, h := range slices.Concat(old, handovers) {
		if h.Share = 0; !slices.Contains(all, h) {
			all = append(all, h)
		}
	}
	// The last share is that of the items which go to anyone.
	sharesIn := func(some []models.Handover) []float64 {
		shares := append(make([]float64, len(all)), 1)
		for _, h := range some {
			shares[slices.Index(all, models.Handover{From: h.From, Colleague: h.Colleague})] += h.Share
			shares[len(all)] -= h.Share
		}
		return shares
	}
	shares := sharesIn(handovers)
	blendShares(sharesIn(old), shares, t)
	for i := range all {
		all[i].Share = shares[i]
	}
	return all
}

// handoversText says what a log can show, given how many may do the task.
func handoversText(n *models.Node, people int) string {
	var parts []string
	for _, h := range n.Handovers {
		if h.Share == 0 || people < 2 {
			continue
		}
		text := fmt.Sprintf("%s kept", probability(h.Share))
		if h.Colleague > 0 {
			text = fmt.Sprintf("%s to colleague %d", probability(h.Share), (h.Colleague-1)%people+1)
		}
		if h.From != "" {
			text += " from " + h.From
		}
		parts = append(parts, text)
	}
	return cmp.Or(list(parts), "none")
}
