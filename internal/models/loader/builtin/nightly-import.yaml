# Two cases in five enter together at night.
format: 1
arrivals: {import: {at: "02:00", share: 40%}}
