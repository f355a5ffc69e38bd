//go:build !unix

package disk

import "io/fs"

// giveTo has nothing to do where there is no root.
func giveTo(fs.FileInfo, string) {}
