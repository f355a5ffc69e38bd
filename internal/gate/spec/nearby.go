package spec

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/spelling"
)

// holds reports whether the tree has a file or folder at exactly this path.
func (x *index) holds(name string) (bool, error) {
	byName, err := x.byName()
	return slices.Contains(byName[path.Base(name)], name), err
}

// endingIn returns the files and folders whose last segments are tail.
func (x *index) endingIn(tail string) ([]string, error) {
	byName, err := x.byName()
	return slices.DeleteFunc(slices.Clone(byName[path.Base(tail)]), func(name string) bool {
		return name != tail && !strings.HasSuffix(name, "/"+tail)
	}), err
}

// children returns the names of the files and folders directly in folder.
func (x *index) children(folder string) ([]string, error) {
	files, err := x.tree.List()
	var names []string
	for _, file := range under(files, folder+"/") {
		name, _, _ := strings.Cut(file[len(folder)+1:], "/")
		names = append(names, name)
	}
	return slices.Compact(names), err
}

// hasPeers reports whether the folder of one of places holds files of the same kind.
func (x *index) hasPeers(places []string) (bool, error) {
	for _, place := range places {
		names, err := x.children(path.Dir(place))
		ext := path.Ext(place)
		if err != nil || ext != "" && slices.ContainsFunc(names, func(name string) bool { return path.Ext(name) == ext }) {
			return err == nil, err
		}
	}
	return false, nil
}

// nearest returns the real path that a missing one was likely meant to be, or "":
// a like name in its folder, else its name in a like folder, else its only namesake.
func (x *index) nearest(tail string) (string, error) {
	folder, name := path.Dir(tail), path.Base(tail)
	folders, err := x.endingIn(folder)
	if err != nil {
		return "", err
	}
	for _, folder := range folders {
		names, err := x.children(folder)
		if err != nil {
			return "", err
		}
		if near, ok := spelling.Nearest(name, names); ok {
			return path.Join(folder, near), nil
		}
	}
	namesakes, err := x.endingIn(name)
	if len(namesakes) == 1 {
		return namesakes[0], err
	}
	near, _ := spelling.Nearest(tail, namesakes)
	return near, err
}
