package schema

func attributeKeys() keys {
	update := shortOr("number", mapping("What the activity does to the attribute.", drawKeys(), keys{
		"when":  condition("The cases that it applies to."),
		"add":   text("A number or distribution that is added."),
		"times": text("A number or distribution that it is multiplied by."),
		"keep":  Schema{Description: "With number: the part of the old value that is added.", Type: []string{"number"}},
	}))
	return keys{
		"attributes": byName("Attributes by name.", shortOr("number", mapping("An attribute, drawn when a case arrives.", drawKeys(), keys{
			"after":   byName(`Updates by activity; "*" is all.`, list(firstApplies, update)),
			"every":   text("Makes it a bookkeeping label: a number of cases, batch, day, week, month, quarter or year."),
			"prefix":  text("With every: what the label begins with."),
			"visible": flag("Whether it is written to the log."),
		}))),
	}
}

func drawKeys() keys {
	return keys{
		"values": byName("Texts, with their shares.", probability("")),
		"labels": shortOr("count", mapping("Numbered texts.", keys{
			"count":  whole(1, "How many there are."),
			"skew":   number("0 for even shares, as by default, and 1 for Zipf's law."),
			"prefix": text("What comes before the number. By default the attribute's name and a hyphen."),
		})),
		"number": text("A distribution, such as lognormal(900, 400), or a change such as x1.5 or spread(2)."),
	}
}
