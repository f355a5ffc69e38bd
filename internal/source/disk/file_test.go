package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(WriteFile(file, []byte("old")), os.Chmod(file, 0o750), os.Symlink("file", link), WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(file); string(data) != "new" {
		t.Errorf("the file holds %q, %v", data, err)
	}
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o750 {
		t.Errorf("the file is %v, %v", info, err)
	}
	if entries, err := os.ReadDir(dir); len(entries) != 2 || entries[1].Type() != os.ModeSymlink {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
	if err := WriteFile(dir, nil); err == nil {
		t.Error("a folder was replaced")
	}
}
