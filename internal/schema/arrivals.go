package schema

func arrivalKeys() keys {
	return keys{
		"arrivals": shortOr("every", mapping("How cases arrive.", keys{
			"every":    distribution("The time between cases. A plain time is the mean of an exponential."),
			"calendar": calendar("When cases arrive."),
		})),
	}
}
