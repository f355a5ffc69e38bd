package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteAsOwnerOf writes a file, and gives it and the folders that it creates to the owner of another folder. A container
// runs as root, and what root leaves in a workspace breaks a self-hosted runner's next checkout.
func WriteAsOwnerOf(folder, name string, data []byte) error {
	created := []string{name}
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		created = append(created, dir)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(name, data, 0o644); err != nil {
		return err
	}
	if owner, err := os.Stat(folder); err == nil && os.Geteuid() == 0 {
		for _, path := range created {
			giveTo(owner, path)
		}
	}
	return nil
}
