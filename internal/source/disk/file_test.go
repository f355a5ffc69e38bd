package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
)

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	err := errors.Join(WriteFile(file, []byte("old")), os.Chmod(file, 0o750), os.Symlink("file", link), WriteFile(link, []byte("new")))
	if err != nil {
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

func TestCreateFileMakesFoldersAndReplacesNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a", "b", "file")
	if err := CreateFile(file, []byte("first")); err != nil {
		t.Fatal(err)
	}
	if err := CreateFile(file, []byte("second")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want ErrExist", err)
	}
	if data, err := ReadFile(file, "file", 5); string(data) != "first" {
		t.Errorf("the file holds %q, %v", data, err)
	}
	_, err := ReadFile(file, "shown", 4)
	if large, ok := errors.AsType[*change.TooLargeError](err); !ok || large.Path != "shown" {
		t.Errorf("got %v for a file over its limit", err)
	}
}
