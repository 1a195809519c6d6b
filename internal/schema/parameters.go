package schema

func parameters() Schema {
	return mapping("A model's parameters. What is not given stays as it is.", arrivalKeys(), attributeKeys(), staffKeys(), keys{
		"durations": byName(`Service times by activity; "*" is all.`, durations()),
		"timers":    byName(`Waits by intermediate or boundary event; "*" is all.`, durations()),
		"branches":  byName("Probabilities by choice, by branch, or by an activity on a branch.", branches()),
		"events": byName("How often boundary events and event sub-processes fire of themselves.", shortOr("probability", mapping("An event.", keys{
			"probability": probability("The share of its activity's executions in which it fires."),
			"times":       whole(0, "How often it may fire in one of them, if it does not interrupt."),
		}))),
		"loops": byName("The runs of a task or a sub-process.", shortOr("times", mapping("A loop, or several instances.", keys{
			"times":    text("The number of runs, such as 3 or uniform(1, 5)."),
			"again":    probability("The chance of each further run."),
			"most":     whole(1, "A bound on the runs."),
			"parallel": flag("Whether all runs start at once."),
		}))),
	})
}

const firstApplies = "One line, or a list of which the first that applies is used."

func durations() Schema {
	return list(firstApplies, shortOr("then", mapping("A duration for some cases.", keys{
		"when":  condition("The cases that it applies to."),
		"pool":  text("The pool that it applies to."),
		"then":  distribution("How long it takes."),
		"until": condition("Fires an event as soon as it holds."),
	})))
}

func branches() Schema {
	odds := either("A branch's probability, or a choice's probabilities by branch.", probability(""), byName("", probability("")))
	return list(firstApplies, shortOr("then", mapping("Probabilities for some cases.", keys{
		"when": condition("The cases that they apply to."),
		"then": odds,
	}).requiring("when", "then")))
}

func distribution(description string) Schema {
	return text(description + " Such as 45m, exponential(45m), normal(30m, 5m), or a factor such as x1.5.")
}

func condition(description string) Schema {
	return text(description + ` A condition, such as amount > 1500 or done("Check").`)
}

func probability(description string) Schema {
	return either(description, number("Such as 0.25.").upTo(1), Schema{Description: "Such as 25%.", Type: []string{"string"}, Pattern: `^[0-9.]+ *%?$`})
}
