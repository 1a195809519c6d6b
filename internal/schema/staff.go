package schema

func staffKeys() keys {
	return keys{
		"pools": byName(`Resource pools by name; "*" is all.`, shortOr("size", mapping("A pool.", keys{
			"size":     text("The number of resources, or a factor such as x0.5."),
			"speed":    number("Service times are divided by it."),
			"calendar": calendar("When the resources work."),
		}))),
		"who": byName(`The pools that may do each activity; "*" is all.`, list("With [] it needs no resource.", text(""))),
	}
}
