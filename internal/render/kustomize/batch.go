package kustomize

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/placelint/placelint/internal/source"
)

// batchSize is how many objects the library gets at once, if they can be built apart. Its time grows with the square of that number.
const batchSize = 48

// batch is the part of a staged tree that one run of the library builds: some objects, and whatever bears on them.
type batch struct {
	*stage
	index *nameIndex
	// members has the layers of its objects and generators. It is false for those that it only borrows, because they bear on
	// its own. They come out of another batch.
	members map[int]bool
	partial bool

	files filesys.FileSystem
	size  int
	err   error
}

// batches splits the objects to build. They stay together if there is no telling which bear on one another.
func (s *stage) batches(size int) []*batch {
	index := s.newNameIndex()
	layers := slices.Sorted(maps.Keys(index.kinds))
	whole := []*batch{s.newBatch(index, layers)}
	if len(layers) <= size || s.entangled || s.hidesReferences(index) {
		return whole
	}
	var batches []*batch
	for some := range slices.Chunk(layers, size) {
		b := s.newBatch(index, some)
		if b.partial = true; b.borrow() > max(2*size, len(layers)/2) { // the rest would be no quicker
			return whole
		}
		batches = append(batches, b)
	}
	return batches
}

func (s *stage) newBatch(index *nameIndex, layers []int) *batch {
	b := &batch{stage: s, index: index, members: map[int]bool{}}
	for _, layer := range layers {
		b.members[layer] = true
	}
	return b
}

// borrow adds the objects that bear on the batch's own, and gives how many it then has.
func (b *batch) borrow() int {
	b.add(b.referredTo())
	for count := 0; count != len(b.members); {
		count = len(b.members)
		for _, r := range b.replacing {
			if b.isTargetOf(r) {
				b.add(b.index.sourcesOf(r))
			}
		}
		for _, layer := range b.altering {
			altered := append(b.index.called(b.index.names[layer], "ConfigMap"), layer)
			if slices.ContainsFunc(altered, b.has) {
				b.add(altered)
			}
		}
	}
	return len(b.members)
}

func (b *batch) has(layer int) bool {
	_, isMember := b.members[layer]
	return isMember
}

func (b *batch) add(layers []int) {
	for _, layer := range layers {
		b.members[layer] = b.members[layer]
	}
}

// owns reports whether an object that some layers made comes out of this batch. Of generators the last decides.
func (b *batch) owns(layers []candidate) bool {
	last := -1
	for _, c := range layers {
		if b.has(c.layer) {
			last = max(last, c.layer)
		}
	}
	return last < 0 || b.members[last]
}

// followedKinds gives those of the staged kinds to which placelint follows a reference by name. If such an object is renamed,
// the library corrects the reference. Only `configurations` tell it of the references that lead to a ConfigMap's values.
func (s *stage) followedKinds(index *nameIndex) []string {
	kinds := []string{"PersistentVolumeClaim", "PersistentVolume", "StorageClass"}
	if slices.ContainsFunc(s.folders, func(f *folder) bool { return f.spec["configurations"] != nil }) {
		return slices.Collect(maps.Keys(index.byKind))
	}
	return slices.DeleteFunc(kinds, func(kind string) bool { return index.byKind[kind] == nil })
}

// hidesReferences reports whether referredTo could miss an object, as the reference or the name is not written out.
func (s *stage) hidesReferences(index *nameIndex) bool {
	copiesOne := slices.ContainsFunc(s.writes, func(w write) bool { return slices.ContainsFunc(w.path, mayRefer) })
	return (s.renames.freely || s.renames.any() && copiesOne) && len(s.followedKinds(index)) > 0
}

// mayRefer reports whether a field may hold the name of another object.
func mayRefer(key string) bool { return strings.HasSuffix(key, "Name") || key == "name" }

// referredTo gives the objects that may be renamed, and that the batch's own or a patch for them may name.
func (b *batch) referredTo() (layers []int) {
	kinds := b.followedKinds(b.index)
	if !b.renames.any() || len(kinds) == 0 {
		return nil
	}
	writers := slices.Collect(maps.Keys(b.members))
	for _, p := range b.allPatches {
		if !b.misses(p) {
			writers = append(writers, p.layers...)
		}
	}
	for _, writer := range writers {
		b.layers[writer].Without("metadata").Walk(func(n *source.Node) {
			if n.Is(source.String) && mayRefer(n.Key) {
				layers = append(layers, b.index.called(n.Value, kinds...)...)
			}
		})
	}
	return layers
}

// mayHold reports whether a selector's name, which is a regular expression, may be that of a member.
func (b *batch) mayHold(pattern string) bool {
	return !isLiteral(pattern) || pattern == "" || b.mayHoldName(pattern)
}

func (b *batch) mayHoldName(name string) bool {
	return !b.partial || b.renames.freely || slices.ContainsFunc(b.index.called(name), b.has)
}

// misses reports whether a patch is surely for an object of another batch.
func (b *batch) misses(p *patch) bool {
	if p.target.Absent() && p.merge.Name() != "" {
		return !b.mayHoldName(p.merge.Name())
	}
	return !b.mayHold(p.target.Get("name").Text())
}

// isTargetOf reports whether a replacement may write to a member. Each batch runs those of a ReplacementTransformer.
func (b *batch) isTargetOf(r *copying) bool {
	return r.inTransformer || slices.ContainsFunc(r.Get("targets").Items(), func(target *source.Node) bool {
		return b.mayHold(target.Get("select", "name").Text())
	})
}

// scales reports whether an entry of a folder's `replicas` may be for a member. The library refuses one whose object it
// does not find. A component sees the objects of the kustomization that uses it.
func (b *batch) scales(f *folder, entry any) bool {
	fields, _ := entry.(object)
	isSeen := func(layer int) bool {
		return b.has(layer) && (f.holds(layer) || f.spec["kind"] != nil && layer < f.endLayer)
	}
	return b.renames.freely || slices.ContainsFunc(b.index.called(fmt.Sprint(fields["name"]), scalableKinds...), isSeen)
}

// mayLackObjects reports whether a build that fails in batches may succeed as a whole.
func (s *stage) mayLackObjects() bool {
	return s.crossReads || slices.ContainsFunc(s.folders, func(f *folder) bool { return f.spec["replicas"] != nil })
}
