format: 1
description: The adapted insurance model, with no drift.
model: insurance
cases: 5000
