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

var builtins = starlark.StringDict{
	"finding": starlark.NewBuiltin("finding", newFinding),
	"exists":  fileBuiltin("exists", exists),
	"read":    fileBuiltin("read", read),
}

// fileBuiltin makes a builtin that takes a path in the head tree.
func fileBuiltin(name string, f func(r *run, path string) (starlark.Value, error)) *starlark.Builtin {
	call := func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var file string
		if err := starlark.UnpackArgs(name, args, kwargs, "path", &file); err != nil {
			return nil, err
		}
		r := thread.Local(runKey).(*run)
		if r.head == nil {
			return nil, fmt.Errorf("%s works only inside check", name)
		}
		return f(r, path.Clean(strings.TrimPrefix(file, "/")))
	}
	return starlark.NewBuiltin(name, call)
}

func exists(r *run, name string) (starlark.Value, error) {
	_, err := change.Resolve(r.head, name)
	if isAbsent(err) {
		return starlark.False, nil
	}
	return r.fetched(starlark.True, err)
}

func read(r *run, name string) (starlark.Value, error) {
	data, err := change.ReadFile(r.head, name, maxRead)
	if isAbsent(err) {
		return nil, fmt.Errorf("read: %s is not a file; test it with exists first", name)
	}
	return r.fetched(starlark.String(text.Decode(data)), err)
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile)
}
