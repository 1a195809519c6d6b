channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - numba=0.68.0
  - numpy=1.26.4
  - pandas=3.0.6
  - pot=0.9.6.post1
  - pyarrow=25.0.0
  - python-duckdb=1.5.1
  - rapidfuzz=3.14.6
  - river=0.13.0
  - simpy=4.1.2
