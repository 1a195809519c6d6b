package schema

import "github.com/driftbench/driftbench/internal/scoring"

func experiment() Schema {
	return mapping("A driftbench experiment: logs, crossed with seeds and detectors.", keys{
		"description": text("A line for the report."),
		"scenarios":   list("The scenarios to simulate.", scenarioEntry()),
		"logs":        list("Folders of logs with their truth.", folderEntry()),
		"planted": mapping("Drifts that are picked for real logs, and planted in them.", keys{
			"log":        text("A log or a folder of logs, from the experiment's folder; or use --data."),
			"strengths":  byName("The sizes of the drifts, by name.", number("")),
			"most_cases": whole(200, "Of a larger log, each planted log takes so many cases. By default all."),
		}),
		"streams":      list("Streams of values or of labelled examples.", streamEntry()),
		"detectors":    detectors("To run on every log. By default scan; all is each one at its defaults."),
		"seeds":        seeds("The seeds that are reported: a count, by default 5, or a list."),
		"tuning_seeds": seeds("The seeds on which grids are tuned: a count, or a list."),
		"tuning_share": number("The share of a folder's logs on which grids are tuned, and which are not reported.").upTo(1),
		"split_seed":   whole(0, "Picks those logs. By default 1."),
		"track":        word("The one perspective whose changes are scored. By default all.", scoring.TrackNames()...),
		"import":       list("Files of other tools' detections, in cdrift's layout.", text("")),
		"order":        word("How the cases of log files are numbered. By default time.", "time", "file"),
		"tolerance":    whole(0, "How many cases a detection may lie from its change. By default 200."),
		"match":        word("What a change is matched with. By default position.", "position", "alarm"),
		"timeout":      text("How long one job may take. By default 10m."),
		"curves":       word("Which logs of a scenario keep their curves. By default the first.", "first", "all", "none"),
		"study":        word("A built-in analysis that the report adds.", "paper", "lecture"),
	})
}

func seeds(description string) Schema { return list(description, whole(0, "")) }

const ownDetectors = "For this entry, beside the common ones."

func scenarioEntry() Schema {
	return shortOr("scenario", mapping("A scenario, and how to vary it.", keys{
		"scenario":   text("A built-in name, a pattern over them such as bench-*, or a file."),
		"name":       text("What the tables call it."),
		"cases":      list("Other numbers of cases to sweep. Drifts move in proportion.", whole(1, "")),
		"magnitude":  list("Magnitudes to sweep.", number("")),
		"strengths":  byName("Magnitudes to sweep, by names that mean the same in every scenario.", number("")),
		"tolerance":  whole(0, "This scenario's own tolerance, in cases."),
		"noise":      list("Shares of disturbed events to sweep.", number("").upTo(1)),
		"twin":       flag("Add the same random numbers with no drift."),
		"unfiltered": flag("Leave the scenario's filter out."),
		"detectors":  detectors(ownDetectors),
	}).requiring("scenario"))
}

func folderEntry() Schema {
	return shortOr("folder", mapping("A folder of logs.", keys{
		"folder":    text("Its path, from the experiment's folder."),
		"layout":    word("The public benchmark that the logs are of.", "cdlg", "cdrift", "manufacturing"),
		"noise":     list("Keep only the logs of these noise levels.", number("")),
		"detectors": detectors(ownDetectors),
	}))
}

func streamEntry() Schema {
	return mapping("A generated stream.", keys{
		"name":   text("What the tables call it."),
		"source": word("Labelled examples (sea, stagger) or plain values.", "sea", "stagger", "bernoulli", "normal"),
		"noise":  number("The share of labels that are flipped.").upTo(0.5),
		"phases": list("Stretches that follow one rule each.", mapping("A phase.", keys{
			"length": whole(1, "How many items it has."),
			"level":  {Description: "Picks the rule, or is the mean of plain values.", Type: []string{"number"}},
			"skew":   number("Crowds the features towards low values, and leaves the rule alone.").upTo(10),
			"ramp":   whole(0, "How many of its first items lead over from the phase before."),
		})),
		"detectors": detectors(ownDetectors),
		"learners":  detectors("Adaptive learners, written as detectors are."),
	}).requiring("name", "source", "phases")
}

func detectors(description string) Schema {
	return list(description, shortOr("detector", mapping("A detector, with a grid of settings.", keys{
		"detector": text("A spec: name, or name:key=value,key=value."),
		"label":    text("What tables and figures call it."),
		"grid":     byName("Values by parameter. Every combination is run.", list("", text(""))),
	}).requiring("detector")))
}
