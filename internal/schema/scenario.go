package schema

func scenario() Schema {
	return mapping("A driftbench scenario: a process model or a real log, and the drifts that happen to it.", keys{
		"name":          text("For tables and reports. By default the file's name."),
		"description":   text("A line for tables and reports."),
		"salt":          text("Mixed into the seed, so that scenarios do not share their random numbers."),
		"model":         model("The process before any drift."),
		"log":           logFile(),
		"cases":         orRandom("How many cases arrive. By default 5000, or as many as the log has.", whole(1, "")),
		"start":         text("When the first case arrives, such as 2024-03-01 09:30."),
		"warm_up":       either("Cases that run first, so that the log starts in a steady state.", whole(0, ""), Schema{Type: []string{"string"}, Pattern: "^auto$"}),
		"queue_limit":   whole(0, "How many tasks may wait for one pool. By default 100000."),
		"magnitude":     orRandom("That of each drift that has none. By default 1.", number("")),
		"drifts":        list("The changes to the process.", drift()),
		"noise":         noise(),
		"coarsen":       text("Times are rounded down to a multiple of this, such as 1h."),
		"complete_only": flag("Leave start times out."),
		"cut_off":       flag("Short for export: cut-both, with a warm-up of 500 cases."),
		"export":        word("Which cases and events the log holds. By default whole.", "whole", "cut-end", "cut-both", "completed", "closed"),
		"filter": mapping("What is kept of the log before detection.", keys{
			"cases_with":    activities("Keep the cases that have all of these activities."),
			"cases_without": activities("Keep the cases that have none of these activities."),
			"keep":          activities("Keep only the events of these activities."),
			"drop":          activities("Leave out the events of these activities."),
		}),
	})
}

func logFile() Schema {
	column := func(of string) Schema { return text("The name or number of the column of " + of + ".") }
	return shortOr("file", mapping("A real log to plant the drifts in, in place of a model.", keys{
		"file":             text("Its path, from the scenario's folder."),
		"case_column":      column("case ids"),
		"activity_column":  column("activities"),
		"resource_column":  column("resources"),
		"start_column":     column("start times"),
		"end_column":       column("completion times"),
		"lifecycle_column": column("start and complete"),
		"instance_column":  column("activity instances"),
		"classifier":       text("Keys joined by +, or a classifier that the XES file declares."),
		"time_layout":      text("How times are written, such as day-first."),
		"zone":             text("The zone whose weekdays and hours the cases keep, and that of times with no offset."),
		"sheet":            text("The name or number of the workbook's sheet."),
		"encoding":         text("The text encoding, if it is not UTF-8."),
		"no_attributes":    flag("Leave out the attributes of cases and events."),
	}))
}

// orRandom is a value, or a range from which the seed picks one.
func orRandom(description string, value Schema) Schema {
	return either(description, value, mapping("A value that the seed picks.", keys{"random": list("The two ends of the range.", value)}))
}

func model(description string) Schema {
	return either(description, text("A built-in model such as insurance, a BPMN file, or random."), mapping("One of builtin, bpmn and random.", keys{
		"builtin": text("A built-in model: insurance, or bose-1 to bose-5."),
		"bpmn":    text("A BPMN file. Paths start from the scenario's folder."),
		"process": text("One of the BPMN file's processes, by its name, its id or its pool's name."),
		"random": mapping("A random block-structured model.", keys{
			"activities": whole(10, "The number of tasks. By default 15.").upTo(2000),
			"load":       number("The part of their time that resources work. By default 0.6."),
			"seed":       whole(0, "Fixes the model. Without it, each run's seed gives another."),
		}),
		"parameters": list("Each is laid over those before it.", either("", text("A YAML or Prosimos JSON file."), parameters())),
	}))
}

func drift() Schema {
	place := text("A case such as 2000, a date such as 2024-03-01, or random.")
	return mapping("One change to the process.", keys{
		"change":       list("What changes: one edit, or a list.", edit()),
		"model":        model("Another model, which replaces the present one."),
		"at":           orRandom("Where the drift begins.", place),
		"shape":        word("How the change comes about. By default sudden.", "sudden", "gradual", "incremental", "recurring"),
		"over":         orRandom("How long it takes: cases such as 500, or a time such as 30d.", text("")),
		"every":        orRandom("From one switch of a recurring drift to the next: cases, or a time.", text("")),
		"mixing":       word("How the share of new cases grows in a gradual drift.", "linear", "exponential"),
		"scope":        word("Whether it applies to new cases only, as by default, or to running ones too.", "new", "running"),
		"magnitude":    orRandom("How strong it is, where 1 is as written.", number("")),
		"description":  text("Replaces the description that the edits give the truth."),
		"habit":        flag("Keep the drift out of the truth, as the normal state."),
		"perspectives": list("Replace those that the edits give the truth.", word("", "control-flow", "time", "resource", "data", "dependency")),
	})
}

func noise() Schema {
	return either("The share of events that are disturbed.", number("A third in each way.").upTo(1), mapping("A share for each way.", keys{
		"missing": number("Events that are lost.").upTo(1),
		"extra":   number("Events that are followed by one that never happened.").upTo(1),
		"swapped": number("Events that exchange their times with the next.").upTo(1),
	}))
}

func activities(description string) Schema { return list(description, text("")) }

func edit() Schema {
	placed := keys{
		"activity":    text("The activity's name."),
		"after":       text("It goes after this activity."),
		"before":      text("It goes before this activity."),
		"parallel_to": text("It goes in parallel to this activity."),
		"instead_of":  text("It is an alternative to this activity."),
		"probability": probability("Makes the step conditional."),
	}
	stretch := keys{"activity": activities("One activity, or several in a row."), "probability": probability("By default 0.5.")}
	s := mapping("An edit, which has one key.", keys{
		"set":        parameters(),
		"insert":     mapping("Adds an activity.", placed, keys{"duration": distribution("By default its neighbour's.")}).requiring("activity"),
		"remove":     activities("Takes activities out."),
		"move":       mapping("Takes an activity elsewhere.", placed).requiring("activity"),
		"duplicate":  mapping("Has an activity done in another place too.", placed).requiring("activity"),
		"swap":       activities("Exchanges two activities."),
		"substitute": mapping("Puts one activity in the place of another.", keys{"activity": text("The old one."), "with": text("The new one.")}),
		"skippable":  shortOr("activity", mapping("Lets cases skip activities.", stretch)),
		"loopable":   shortOr("activity", mapping("Lets cases repeat activities.", stretch)),
		"sequence":   activities("Puts parallel or alternative activities in a row."),
		"parallel":   activities("Makes activities parallel."),
		"choice":     activities("Makes activities alternatives."),
		"depend": mapping("Makes a branch depend on something, and keeps every activity's frequency.", keys{
			"activity":    text("An activity on the branch."),
			"on":          text("An earlier activity."),
			"when":        condition("In place of on."),
			"probability": probability("Of the branch, for those cases. By default the highest possible."),
			"share":       probability("The part of the cases at the choice that meet the condition."),
		}).requiring("activity"),
		"random": list("Lets the seed pick an edit of one of these patterns.", word("",
			"control-flow", "insert", "insert-conditional", "insert-parallel", "remove", "substitute", "move", "duplicate", "swap",
			"skippable", "loopable", "parallel", "choice", "sequence", "branch", "duration", "who", "long-term", "time-induced")),
	})
	s.MaxProperties = 1
	return s
}
