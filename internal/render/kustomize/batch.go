package kustomize

import (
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
	if len(layers) <= size || s.entangled || s.hidesReferences(index) || s.namesAStranger(index) {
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

// namesAStranger reports whether something that needs its object names none that the index knows. Only a build of the whole
// can tell whether that is a mistake, or an object that was given the name.
func (s *stage) namesAStranger(index *nameIndex) bool {
	return slices.ContainsFunc(s.allPatches, func(p *patch) bool { return s.needsItsObject(p) && len(index.objectsOf(p)) == 0 }) ||
		slices.ContainsFunc(s.replacing, func(r *copying) bool { return !r.Get("source").Absent() && len(index.sourcesOf(r)) == 0 }) ||
		slices.ContainsFunc(s.folders, func(f *folder) bool {
			return len(kept(f.spec["replicas"], func(entry object) bool { return len(index.scaledBy(f, entry)) == 0 })) > 0
		})
}

// needsItsObject reports whether the library refuses a patch unless just one object has, or once had, the patch's own name.
func (s *stage) needsItsObject(p *patch) bool { return !p.isLate && p.selector(s.incomplete) == nil }

// borrow adds the objects that bear on the batch's own, and gives how many it then has.
func (b *batch) borrow() int {
	for count := 0; count != len(b.members); {
		count = len(b.members)
		b.add(b.referredTo())
		for _, p := range b.allPatches {
			if b.needsItsObject(p) {
				b.addIfAny(b.index.objectsOf(p))
			}
		}
		for _, r := range b.replacing {
			if b.isTargetOf(r) {
				b.add(b.index.sourcesOf(r))
			}
		}
		for _, layer := range b.altering {
			b.addIfAny(append(b.index.called(b.index.names[layer], "ConfigMap"), layer))
		}
	}
	return len(b.members)
}

func (b *batch) has(layer int) bool {
	_, isMember := b.members[layer]
	return isMember
}

// add borrows those of some layers that the batch lacks.
func (b *batch) add(layers []int) {
	for _, layer := range layers {
		if !b.has(layer) {
			b.members[layer] = false
		}
	}
}

// addIfAny keeps some layers together: a batch that has one of them gets all.
func (b *batch) addIfAny(layers []int) {
	if slices.ContainsFunc(layers, b.has) {
		b.add(layers)
	}
}

// owns reports whether an object that some layers made comes out of this batch. A ConfigMap that generators have altered
// comes out of the batch of the last one.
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
// the library corrects the reference. `configurations` can add references to any kind, such as to a ConfigMap of values.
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
	return (s.renames.freely || copiesOne) && len(index.followed) > 0
}

// mayRefer reports whether a field may hold the name of another object.
func mayRefer(key string) bool { return strings.HasSuffix(key, "Name") || key == "name" }

// referredTo gives the objects that may be renamed, and that a member or a patch for one may name.
func (b *batch) referredTo() (layers []int) {
	kinds := b.index.followed
	if len(kinds) == 0 {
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
	return !isLiteral(pattern) || pattern == "" || b.renames.freely || slices.ContainsFunc(b.index.called(pattern), b.has)
}

// misses reports whether a patch is surely for an object of another batch.
func (b *batch) misses(p *patch) bool {
	switch {
	case !b.partial:
		return false
	case b.needsItsObject(p):
		return !slices.ContainsFunc(b.index.objectsOf(p), b.has)
	case p.target.Absent():
		return !b.mayHold(p.merge.Name())
	default:
		return !b.mayHold(p.target.Get("name").Text())
	}
}

// isTargetOf reports whether a replacement may write to a member. Each batch runs those of a ReplacementTransformer.
func (b *batch) isTargetOf(r *copying) bool {
	return r.inTransformer || slices.ContainsFunc(r.Get("targets").Items(), func(target *source.Node) bool {
		return b.mayHold(target.Get("select", "name").Text())
	})
}
