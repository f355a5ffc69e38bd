package disk

import (
	"bytes"
	"io"
	"os"
	"syscall"

	"github.com/gatepost-action/gatepost/internal/change"
)

// ReadFile reads the file at path, which errors call name, unless it is over
// limit bytes.
func ReadFile(path, name string, limit int64) ([]byte, error) {
	return readFile(path, name, limit, os.O_RDONLY)
}

// readRegular is [ReadFile] for what is known to be no pipe. O_NONBLOCK does
// nothing to such a file, and spares os four system calls that set and clear it.
func readRegular(path, name string, limit int64) ([]byte, error) {
	return readFile(path, name, limit, os.O_RDONLY|syscall.O_NONBLOCK)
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
