package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.starlark.net/starlark"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

const maxRead = 2 * change.MiB

func builtins() starlark.StringDict {
	return starlark.StringDict{
		"finding": starlark.NewBuiltin("finding", newFinding),
		"exists":  onFile("exists", exists),
		"read":    onFile("read", read),
	}
}

// withFiles offers exists and read as methods too.
func (r *record) withFiles() *record {
	r.attributes["exists"], r.attributes["read"] = constant(onFile("exists", exists)), constant(onFile("read", read))
	return r
}

// onFile makes a builtin that takes a path of the head.
func onFile(name string, f func(r *run, path string) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var file string
		if err := starlark.UnpackArgs(name, args, kwargs, "path", &file); err != nil {
			return nil, err
		}
		r := thread.Local(runKey).(*run)
		if r.head == nil {
			return nil, fmt.Errorf("%s works only inside check", name)
		}
		return f(r, path.Clean(strings.TrimPrefix(file, "/")))
	})
}

func exists(r *run, name string) (starlark.Value, error) {
	_, err := change.Resolve(r.head, name)
	if err != nil && !isAbsent(err) {
		r.unfetched = err
		return nil, err
	}
	return starlark.Bool(err == nil), nil
}

func read(r *run, name string) (starlark.Value, error) {
	data, err := change.ReadFile(r.head, name, maxRead)
	if isAbsent(err) {
		return nil, fmt.Errorf("read: %s is not a file; test it with exists first", name)
	}
	if err != nil {
		r.unfetched = err
		return nil, err
	}
	return starlark.String(text.Decode(data)), nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile)
}
