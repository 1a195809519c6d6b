# Save as .github/workflows/gate.yml, in a repository that has the experiment
# guard.yaml, its baseline/, your detector mine.py, and a release's Linux wheel in wheels/.
name: Detection quality
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install wheels/driftbench-*.whl
      - run: driftbench run guard.yaml --worker mine="python mine.py" --progress
      - run: driftbench check baseline runs/guard --markdown gate.md
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('gate.md') != '' }}
        run: cat gate.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: report
          path: runs/guard/report.html
