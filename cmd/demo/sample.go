package main

import "github.com/gatepost-action/gatepost/internal/gittest"

// The sample is an agent's hasty pull request. It rewrites a migration that has
// shipped, brings no tests, and leaves its spec unfinished.
const (
	title = "Let customers pay with gift cards"
	body  = "Takes a gift card's balance off the order total at checkout."
)

var base = gittest.Files{
	".github/gatepost.yml": `version: 1
execute:
  guardrails:
    - id: migrations-are-append-only
      description: Existing files under db/migrations/ must stay untouched.

    - id: tests-accompany-source
      description: Source changes come with tests.
      severity: warning
      require: {when: {paths: [src/]}, then: [{paths: [tests/]}]}

    - id: small-enough-to-review
      description: A pull request fits in one sitting.
      limit: {files: 20, lines: 400}

    - id: names-read-well
      description: Names should sound like something a shopkeeper would say.
`,
	"db/migrations/001_orders.sql": `CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  total INTEGER NOT NULL
);
`,
	"src/checkout.py": `def total(order):
    return sum(item.price for item in order.items)
`,
	"tests/test_checkout.py": `def test_empty_order_is_free(order):
    assert total(order) == 0
`,
}

var head = gittest.Files{
	"db/migrations/001_orders.sql": `CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  gift_card TEXT,
  total INTEGER NOT NULL
);
`,
	"src/checkout.py": `def total(order, balance=0):
    return max(sum(item.price for item in order.items) - balance, 0)
`,
	"specs/gift-cards.md": `# Gift cards

A customer can pay for all or part of an order with a gift card.
The total comes from ` + "`src/checkout.py`" + `.
Balances are looked up by ` + "`src/ledger.py`" + `.

## Acceptance criteria

- A card's balance is taken off the order total.
- The total never falls below zero.
- TODO: decide what happens when a card has expired.

## Tested via

Unit tests in ` + "`tests/test_checkout.py`" + `.
`,
}
