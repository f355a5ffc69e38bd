// Gatepost is the required check for pull requests that coding agents open.
package main

import (
	"os"

	"github.com/gatepost-action/gatepost/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
