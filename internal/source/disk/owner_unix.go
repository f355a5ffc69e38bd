//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

func giveTo(owner fs.FileInfo, path string) {
	if stat, ok := owner.Sys().(*syscall.Stat_t); ok {
		_ = os.Lchown(path, int(stat.Uid), int(stat.Gid)) // some file systems have no owners
	}
}
