package schema

func staffKeys() keys {
	return keys{
		"pools": byName(`Resource pools by name; "*" is all.`, shortOr("size", pool())),
		"who":   byName(`The pools that may do each activity; "*" is all.`, list("With [] it needs no resource.", text(""))),
		"priorities": byName(`Places in the queue by activity; "*" is all.`, list(firstApplies, shortOr("then", mapping("A priority for some cases.", keys{
			"when": condition("The cases that it applies to."),
			"then": Schema{Description: "The level. Higher goes first, and the default is 0.", Type: []string{"integer"}},
		}).requiring("then")))),
		"batches":   byName(`Batches by activity; "*" is all.`, either("A size, a batch, or none.", none(), shortOr("size", batch()))),
		"handovers": byName(`Who gets a case, by activity; "*" is all.`, handover()),
	}
}

func pool() Schema {
	return mapping("A pool.", keys{
		"size":     text("The number of resources, or a factor such as x0.5."),
		"speed":    number("Service times are divided by it."),
		"at_once":  whole(1, "How many tasks each resource can do at one time."),
		"calendar": calendar("When the resources work."),
		"shifts":   list("Calendars, or off, that the resources are dealt out to; or none.", calendar("A shift.")),
		"rota":     text("The time after which everyone moves to the next shift, such as 1w; or none."),
		"leave": either("Absence: a share, or none.", none(), shortOr("share", mapping("Absence.", keys{
			"share":  probability("The part of their time that people are away."),
			"length": text("The span for which they are away or not; by default 1w."),
		}))),
		"replace":  whole(0, "How many of the longest-serving leave for good, each for a newcomer."),
		"turnover": text("The part of the pool that is replaced in a year, such as 20%."),
		"queue": either("Which waiting task a free resource takes.",
			word("", "first-in", "last-in", "random", "priority"),
			mapping("The share of the picks that follow each order.", keys{
				"first_in": probability("The oldest."), "last_in": probability("The newest."),
				"random": probability("Any."), "priority": probability("The highest priority."),
			})),
	})
}

func batch() Schema {
	return mapping("A batch closes at the first of size, wait, every and at.", keys{
		"size":       whole(0, "So many items close it; 0 for no limit."),
		"wait":       text("The longest wait of its first item, such as 4h; or none."),
		"every":      text("The time between closings, such as 2h; or none."),
		"at":         list("The times at which it closes, such as Mon-Fri 16:00; or none.", text("")),
		"sequential": flag("Its items are done one after another, and not together."),
		"speed":      number("Service times in the batch are divided by it."),
		"share":      probability("The part of the items that are batched."),
	})
}

func handover() Schema {
	return either("Who gets the case.", word("", "keep", "favourite", "none"), mapping("Shares of the items.", keys{
		"keep":      probability("Those that stay with who worked on the case."),
		"favourite": probability("Those that go to that person's favourite colleague."),
		"colleague": whole(1, "How many places further on the favourite sits."),
		"from":      text("The activity whose resource counts; by default the latest."),
	}))
}
