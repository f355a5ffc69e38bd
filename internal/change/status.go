package change

import (
	"fmt"
	"strings"
)

// A Status is what a change did to a file.
type Status string

// A change of mode or type is Modified.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

// UnmarshalText reads a status as a policy spells it.
func (s *Status) UnmarshalText(text []byte) error {
	switch status := Status(strings.ToLower(string(text))); status {
	case Added, Modified, Deleted, Renamed:
		*s = status
		return nil
	default:
		return fmt.Errorf("%q is not a status; use added, modified, deleted or renamed", text)
	}
}
