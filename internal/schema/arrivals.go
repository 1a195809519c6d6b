package schema

func arrivalKeys() keys {
	weights := func(description string) Schema {
		return either(description+" Those not named have the weight 1.", byName("", number("")), list("A weight for each.", number("")), none())
	}
	anImport := shortOr("at", mapping("Cases that gather, and enter at set times.", keys{
		"at":    list("Such as 02:00 or Mon-Fri 02:00.", text("")),
		"share": probability("The part of the cases that it takes; by default all."),
	}))
	return keys{
		"zone":     timeZone("The time zone of calendars and conditions."),
		"holidays": holidays("The days on which every calendar is closed."),
		"arrivals": shortOr("every", mapping("How cases arrive.", keys{
			"every":        distribution("The time between cases. A plain time is the mean of an exponential."),
			"calendar":     calendar("When cases arrive."),
			"on_the_clock": flag("Count the time between cases in all hours, and then wait for the next opening."),
			"by_hour":      weights("The rate by hour, such as {9-12: 2}."),
			"by_weekday":   weights("The rate by day of the week, such as {Mon: 2, Sat-Sun: 0.2}."),
			"by_day":       weights("The rate by day of the month, such as {1: 2, last 3: 4}."),
			"by_month":     weights("The rate by month, such as {Nov-Dec: 2}."),
			"daily_spread": number("The standard deviation of a random factor on each day's rate, such as 0.3."),
			"bursts": either("Random spells with another rate.", none(), mapping("", keys{
				"every":  text("The mean time from one burst to the next, such as 3d."),
				"lasts":  text("How long a burst lasts, such as 2h."),
				"factor": number("The rate in a burst, over the rate outside."),
			})),
			"clusters": either("Runs of cases with the same attribute values.", none(), shortOr("size", mapping("", keys{
				"size":       number("The mean number of cases in a cluster."),
				"attributes": list("The attributes that they share; by default all.", text("")),
			}))),
			"import": list("One import, a list of them, or none.", anImport),
		})),
	}
}

func none() Schema { return Schema{Type: []string{"string"}, Pattern: "^none$"} }

func timeZone(description string) Schema {
	return text(description + " Such as Europe/Berlin or +02:00.")
}

func holidays(description string) Schema {
	return list(description+" Such as 2024-05-10, Dec 24-26, Easter+1, last Mon of May, or none.", text(""))
}

func calendar(description string) Schema {
	return shortOr("hours", mapping(description, keys{
		"hours":    list("Weekly hours, such as Mon-Fri 09:00-17:00, or always.", text("")),
		"zone":     timeZone("Its time zone, if not the model's."),
		"holidays": holidays("Its holidays, if not the model's."),
	}))
}
