package report

import (
	"fmt"

	"github.com/driftbench/driftbench/drift"
)

// Remarks returns the sentences that go with a list of detections: that it is
// empty, which cases could be judged unless all could, and the detector's notes.
func Remarks(found drift.Detections) (remarks []string) {
	judged := [2]int{0, found.Cases}
	if found.Analysed != nil {
		judged = *found.Analysed
	}
	if judged[0] == judged[1] {
		remarks = append(remarks, "Nothing could be judged.")
	} else {
		if len(found.Detections) == 0 {
			remarks = append(remarks, "No change was found.")
		}
		if judged != [2]int{0, found.Cases} {
			remarks = append(remarks, fmt.Sprintf("Positions %d to %d could be judged, of %d cases.", judged[0], judged[1]-1, found.Cases))
		}
	}
	for _, note := range found.Notes {
		remarks = append(remarks, "Note: "+note.Text)
	}
	return remarks
}
