package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

var (
	errNoObject  = errors.New("no such object")
	errOversized = errors.New("object is over the size limit")
)

// An objectReader serves objects from one "git cat-file --batch", started on first use.
type objectReader struct {
	repo *Repo

	mu     sync.Mutex
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
	broken error
}

// read returns the id and content of the object that a revision expression
// names. With errOversized the id is still valid.
func (o *objectReader) read(name string, limit int64) (id string, data []byte, err error) {
	if strings.ContainsAny(name, "\r\n") {
		return "", nil, errNoObject
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cmd == nil && o.broken == nil {
		o.broken = o.start()
	}
	if o.broken != nil {
		return "", nil, o.broken
	}
	id, data, err = o.exchange(name, limit)
	if err != nil && !errors.Is(err, errNoObject) && !errors.Is(err, errOversized) {
		o.stop()
		o.broken = commandError("cat-file", err, o.stderr.String())
		return "", nil, o.broken
	}
	return id, data, err
}

func (o *objectReader) start() error {
	cmd := o.repo.command("cat-file", "--batch")
	cmd.Stderr = &o.stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return commandError("cat-file", err, "")
	}
	o.cmd, o.in, o.out = cmd, in, bufio.NewReader(out)
	return nil
}

func (o *objectReader) exchange(name string, limit int64) (id string, data []byte, err error) {
	if _, err := fmt.Fprintln(o.in, name); err != nil {
		return "", nil, err
	}
	header, err := o.out.ReadString('\n')
	if err != nil {
		return "", nil, err
	}
	words := strings.Fields(header) // "ID TYPE SIZE", or "NAME missing"
	size, err := strconv.ParseInt(words[len(words)-1], 10, 64)
	if err != nil {
		return "", nil, errNoObject
	}
	if size > limit {
		_, err := io.CopyN(io.Discard, o.out, size+1)
		return words[0], nil, cmp.Or(err, errOversized)
	}
	data = make([]byte, size+1) // and a newline
	_, err = io.ReadFull(o.out, data)
	return words[0], data[:size], err
}

func (o *objectReader) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stop()
	o.broken = errors.New("the repository is closed")
}

func (o *objectReader) stop() {
	if o.cmd != nil {
		_ = o.in.Close()
		_ = o.cmd.Wait() // the read that failed reports the error
		o.cmd = nil
	}
}
