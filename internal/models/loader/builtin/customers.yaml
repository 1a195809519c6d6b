# A label with thousands of values, and a cost that grows along the case.
format: 1
attributes:
  customer: {labels: {count: 5000, skew: 1}, visible: true}
  cost: {visible: true, after: {"*": {add: "lognormal(20, 15)"}}}
