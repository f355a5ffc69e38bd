//go:build unix

package main

import (
	"fmt"
	"maps"
	"strings"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// valeRules are the spec rules that Vale can express: it cannot look up paths.
var valeRules = gittest.Files{
	".vale.ini":                   "StylesPath = styles\n\n[*.md]\nBasedOnStyles = Spec\n",
	"styles/Spec/Todo.yml":        valeForbids("TODO"),
	"styles/Spec/Placeholder.yml": valeForbids("TBD, XXX, PLACEHOLDER"),
	"styles/Spec/Criteria.yml":    valeRequires("acceptance criteria"),
	"styles/Spec/Scope.yml":       valeRequires("out of scope"),
	"styles/Spec/Tested.yml":      valeRequires("tested via"),
}

func valeForbids(tokens string) string {
	return "extends: existence\nlevel: error\nmessage: resolve %s\ntokens: [" + tokens + "]\n"
}

func valeRequires(heading string) string {
	return "extends: occurrence\nlevel: error\nmessage: add the section\nscope: raw\nmin: 1\ntoken: '(?im)^#+ " + heading + "'\n"
}

const specTemplate = `# Refunds for order type NUMBER

Status: draft

## Background

Customers who return part of an order wait for a support agent to work out the
refund by hand. The agent copies amounts from the invoice, subtracts the share of
any voucher, and enters the result in the payment console. About one refund in
forty is wrong, and each of those costs a second conversation with the customer.

## Design

The calculation moves into 'src/billing/refund.go', next to the code that prices
an order. It takes the **returned lines** and the original invoice, and gives back
an amount for each payment method. The handler in 'src/api/orders.go' calls it
when the warehouse confirms that the parcel has arrived. REMARK

Vouchers are spread over the lines in proportion to their price, so that two
partial returns add up to the same amount as a whole one. Rounding favours the
customer by at most one cent. See the [pricing notes](https://example.com/pricing)
for the order in which discounts apply.

| Case | Refund | Shipping |
|---|---|---|
| Whole order returned | everything paid | refunded |
| Some lines returned | their share | kept |
| Damaged on arrival | their share | refunded |

The ledger gets one entry for each refund, keyed by 'refund_id', so a repeated
message from the warehouse changes nothing. When the payment provider refuses, the
refund stays pending and support sees it in their queue the same day.

## Acceptance criteria

- [ ] A whole return refunds exactly what the customer paid, shipping included.
- [ ] A partial return refunds the returned lines, less their share of a voucher.
- [ ] Two partial returns never add up to more than the invoice.
- [ ] A repeated confirmation from the warehouse creates no second refund.
- [ ] The customer gets a message with the amount and the expected date.
- [ ] A refund that the provider refuses appears in the support queue.

## Out of scope

- Exchanges, which remain a return followed by a new order.
- Refunds in a currency other than that of the invoice.
- Refunds of gift cards, which the finance team approves one at a time.
- Orders placed through a marketplace, which refunds on its own terms.

## Tested via

Table tests in 'src/billing/refund_test.go' cover each case above, with and
without a voucher. A property test splits random orders into random returns and
checks that the refunds add up. One end-to-end test runs against the sandbox of
the payment provider before each release, and its ledger is compared with the
statement that the provider sends back.
`

// Of every faultEvery specs, three have a fault, each of another kind.
const faultEvery = 50

func specText(i int) string {
	remark, scope := "", "Out of scope"
	switch i % faultEvery {
	case 0:
		remark = "TODO: name the queue."
	case 1:
		remark = "The deadline is TBD."
	case 2:
		scope = "Remarks"
	}
	return strings.NewReplacer("'", "`", "NUMBER", fmt.Sprint(i), "REMARK", remark, "Out of scope", scope).Replace(specTemplate)
}

// generateSpecs returns n specs, and the files that they name.
func generateSpecs(n int) gittest.Files {
	files := gittest.Files{"src/billing/refund.go": "", "src/billing/refund_test.go": "", "src/api/orders.go": ""}
	for i := range n {
		files[fmt.Sprintf("specs/area%d/refund%d.md", i/100, i)] = specText(i)
	}
	return files
}

// specTrials returns Gatepost and Vale on the same n specs.
func (b *bench) specTrials(n int) (ours, vale trial) {
	files := generateSpecs(n)
	maps.Copy(files, valeRules)
	dir, each := b.checkout(files, nil), n/faultEvery
	ours = trial{dir: dir, args: []string{b.gatepost, "spec", "check", "specs"}, exit: 2, counts: map[string]int{
		"[no_todo_markers]": each, "[no_placeholder_tokens]": each, "[out_of_scope_present]": each, ": error:": 3 * each,
	}}
	vale = trial{dir: dir, args: []string{"vale", "--output=line", "specs"}, exit: 1, counts: map[string]int{
		"Spec.Todo": each, "Spec.Placeholder": each, "Spec.Scope": each, "\n": 3 * each,
	}}
	return ours, vale
}

func (b *bench) specs() []row {
	ours, vale := b.specTrials(1000)
	tenfold, _ := b.specTrials(10000)
	work := fmt.Sprintf("1,000 specs of %.1f KB", float64(len(specText(3)))/1000)
	return []row{b.versus(work, 3, ours, "vale", vale, 5), b.growth("Ten times the specs", ours, tenfold)}
}
