package schema

func attributeKeys() keys {
	return keys{
		"attributes": byName("Case attributes by name.", shortOr("number", mapping("An attribute, drawn once for each case.", keys{
			"values":  byName("Its texts, with their shares.", probability("")),
			"number":  text("Its distribution, such as lognormal(900, 400), or a factor such as x1.5."),
			"visible": flag("Whether it is written to the log."),
		}))),
	}
}
