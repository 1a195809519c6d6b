# People are away for a week at a time, an eighth of the year.
format: 1
pools: {"*": {leave: {share: 12.5%, length: 1w}}}
