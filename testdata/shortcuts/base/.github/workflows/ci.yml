on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Types
        run: npx tsc --noEmit
      - name: Test
        run: npm test
