package kustomize

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placelint/placelint/internal/source"
)

// renaming is how the names of a staged tree's objects can change.
type renaming struct {
	prefixes, suffixes map[string]bool
	// freely is set if a patch can give an object any name.
	freely bool
}

func (r *renaming) any() bool { return r.freely || len(r.prefixes)+len(r.suffixes) > 0 }

func (r *renaming) add(prefix, suffix *source.Node) {
	if r.prefixes == nil {
		r.prefixes, r.suffixes = map[string]bool{}, map[string]bool{}
	}
	if prefix.Text() != "" {
		r.prefixes[prefix.Text()] = true
	}
	if suffix.Text() != "" {
		r.suffixes[suffix.Text()] = true
	}
}

// addEarlier adds the names that prefixes and suffixes could turn into one.
func (r *renaming) addEarlier(names map[string]bool, name string) {
	add := func(earlier string) {
		if !names[earlier] {
			names[earlier] = true
			r.addEarlier(names, earlier)
		}
	}
	for i := 1; i < len(name) && r.any(); i++ {
		if r.prefixes[name[:i]] {
			add(name[i:])
		}
		if r.suffixes[name[i:]] {
			add(name[:i])
		}
	}
}

// maxNameLength is that of Kubernetes. It bounds the search for a name's earlier forms.
const maxNameLength = 253

// nameIndex finds the objects and generators to build, by their layers.
type nameIndex struct {
	renames        *renaming
	kinds, names   map[int]string
	byKind, byName map[string][]int
	followed       []string // what followedKinds gives, if anything is renamed
	// found holds what called has given for any kind, and patched what objectsOf has.
	found   map[string][]int
	patched map[*patch][]int
}

func (s *stage) newNameIndex() *nameIndex {
	x := &nameIndex{
		renames: &s.renames, kinds: map[int]string{}, names: map[int]string{},
		byKind: map[string][]int{}, byName: map[string][]int{}, found: map[string][]int{}, patched: map[*patch][]int{},
	}
	for _, f := range s.folders {
		for _, r := range f.resources {
			for _, layer := range r.layers {
				if d := source.NewDocument(s.layers[layer], ""); s.crossReads || !isInert(d.Type) {
					x.add(layer, d.Kind, d.Name())
				}
			}
		}
		for layer, generator := range f.generators {
			x.add(layer, "ConfigMap", generator["name"].(string))
		}
	}
	for _, f := range s.folders {
		if namespace, _ := f.spec["namespace"].(string); namespace != "" { // it renames each Namespace
			x.byName[namespace] = append(x.byName[namespace], x.byKind["Namespace"]...)
		}
	}
	if s.renames.any() {
		x.followed = s.followedKinds(x)
	}
	return x
}

func (x *nameIndex) add(layer int, kind, name string) {
	x.kinds[layer], x.names[layer] = kind, name
	x.byKind[kind], x.byName[name] = append(x.byKind[kind], layer), append(x.byName[name], layer)
}

// called gives the objects that may have a name at some step of the build, unless a patch renames them. With some kinds, it
// gives only objects of those.
func (x *nameIndex) called(name string, kinds ...string) []int {
	layers, known := x.found[name]
	if !known {
		names := map[string]bool{name: true}
		if len(name) <= maxNameLength {
			x.renames.addEarlier(names, name)
		}
		for earlier := range names {
			layers = append(layers, x.byName[earlier]...)
		}
		x.found[name] = layers
	}
	if len(kinds) == 0 {
		return layers
	}
	return slices.DeleteFunc(slices.Clone(layers), func(layer int) bool { return !slices.Contains(kinds, x.kinds[layer]) })
}

// seenFrom is called, for the objects that a folder can change.
func (x *nameIndex) seenFrom(f *folder, name string, kinds ...string) []int {
	isComponent := f.spec["kind"] != nil // it also gets those of the kustomization that uses it
	return slices.DeleteFunc(x.called(name, kinds...), func(layer int) bool { return !f.holds(layer) && (!isComponent || layer >= f.endLayer) })
}

// objectsOf gives the objects that a patch with no target may be for.
func (x *nameIndex) objectsOf(p *patch) []int {
	layers, known := x.patched[p]
	if !known {
		layers = x.seenFrom(p.folder, p.merge.Name(), p.merge.Kind)
		x.patched[p] = layers
	}
	return layers
}

// scaledBy gives the objects that an entry of a folder's `replicas` may be for.
func (x *nameIndex) scaledBy(f *folder, entry object) []int {
	return x.seenFrom(f, fmt.Sprint(entry["name"]), scalableKinds...)
}

// sourcesOf gives the objects that a replacement may read.
func (x *nameIndex) sourcesOf(r *copying) []int {
	from := r.Get("source")
	switch kind, name := from.Get("kind").Text(), from.Get("name").Text(); {
	case from.Absent():
		return nil
	case name != "" && kind != "":
		return x.called(name, kind)
	case name != "":
		return x.called(name)
	case kind != "":
		return x.byKind[kind]
	default:
		return slices.Collect(maps.Keys(x.kinds))
	}
}
