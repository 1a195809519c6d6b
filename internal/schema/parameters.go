package schema

func parameters() Schema {
	return mapping("A model's parameters. What is not given stays as it is.", arrivalKeys(), attributeKeys(), staffKeys(), keys{
		"durations": byName(`Service times by activity; "*" is all.`, durations()),
		"timers":    byName(`Waits by intermediate event; "*" is all.`, durations()),
		"branches":  byName("Probabilities by choice, by branch, or by an activity on a branch.", branches()),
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

func calendar(description string) Schema {
	return list(description+" Weekly hours in UTC, such as Mon-Fri 09:00-17:00, or always.", text(""))
}

func probability(description string) Schema {
	return either(description, number("Such as 0.25.").upTo(1), Schema{Description: "Such as 25%.", Type: []string{"string"}, Pattern: `^[0-9.]+ *%?$`})
}
