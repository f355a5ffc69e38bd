package disk

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gatepost-action/gatepost/internal/change"
)

// ReadFile reads the file at path, unless it is over limit bytes. A [change.TooLargeError] calls the file name.
func ReadFile(path, name string, limit int64) ([]byte, error) {
	return readFile(path, name, limit, os.O_RDONLY)
}

func readFile(path, name string, limit int64, flags int) ([]byte, error) {
	f, err := os.OpenFile(path, flags, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	tooLarge := &change.TooLargeError{Path: name, Limit: limit}
	if info.Size() > limit {
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(f, limit+1)) // a pipe has no size
	if n > limit {
		return nil, tooLarge
	}
	return data.Bytes(), err
}

// WriteFile creates or replaces the file at path in one step, so that no reader
// sees half of it. A file keeps its mode, and a link stays a link to it.
func WriteFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // its path may be the temporary file's
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// CreateFile creates a file and the folders above it. If path exists, the error is [fs.ErrExist].
func CreateFile(path string, data []byte) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, fs.ErrExist)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot create the folder of %s: %s", path, err.Error())
	}
	return WriteFile(path, data)
}

func replace(path string, data []byte) error {
	var old fs.FileInfo
	if _, err := os.Lstat(path); err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		if old, err = os.Stat(path); err != nil {
			return err
		}
		if !old.Mode().IsRegular() {
			return change.ErrNotFile
		}
	}
	// os.CreateTemp would deny a new file the mode that the umask allows.
	name := filepath.Join(filepath.Dir(path), ".gatepost-"+rand.Text())
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if err := cmp.Or(fill(temp, old, data), temp.Close()); err != nil {
		return err
	}
	return os.Rename(name, path)
}

func fill(f *os.File, old fs.FileInfo, data []byte) error {
	if old != nil {
		if err := f.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Sync()
}
