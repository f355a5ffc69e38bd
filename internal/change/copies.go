package change

// HoldsCopies reports whether a folder of this name holds other projects, or
// samples of them. What gates detect by themselves, they do not look for there.
func HoldsCopies(folder string) bool {
	switch folder {
	case "node_modules", "vendor", "testdata", "fixtures", "__fixtures__":
		return true
	default:
		return false
	}
}
