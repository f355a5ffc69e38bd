//go:build unix

package disk_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/gatepost-action/gatepost/internal/source/disk"
)

func TestWhatRootWritesBelongsToTheFoldersOwner(t *testing.T) {
	const owner = 1001
	folder := t.TempDir()
	if err := os.Chown(folder, owner, owner); err != nil {
		t.Skip("only root can give a folder away")
	}
	if err := disk.WriteAsOwnerOf(folder, filepath.Join(folder, "a/b/c"), nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a", "a/b", "a/b/c"} {
		if info, err := os.Stat(filepath.Join(folder, name)); err != nil || info.Sys().(*syscall.Stat_t).Uid != owner {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}
