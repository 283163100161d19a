# Copy to .github/workflows/sfsaudit.yml. Set the repository variable SFSAUDIT_SOURCE to what pip
# should install: a wheel, or git+URL@TAG of your clone of sfsaudit.
name: sfsaudit
on: [push, pull_request]

permissions:
  actions: read  # upload-sarif needs it in a private repository
  contents: read
  security-events: write

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install "$SFSAUDIT_SOURCE"
        env:
          SFSAUDIT_SOURCE: ${{ vars.SFSAUDIT_SOURCE }}
      - run: sfsaudit lint reports --format github --output sarif:sfsaudit.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('sfsaudit.sarif') != '' }}
        with:
          sarif_file: sfsaudit.sarif
          category: sfsaudit
