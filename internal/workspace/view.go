package workspace

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/placelint/placelint/internal/vfs"
)

// ErrChanged is the error for a file that is not what it was when the snapshot first read it.
var ErrChanged = errors.New("it changed while it was being checked")

// probe is one question about the files.
type probe struct {
	op   op
	name string
}

type op uint8

const (
	readFile op = iota
	readDir
	stat
)

// digest stands for the answer to a probe. The seed is new in each process, so no input can be made to collide.
type digest uint64

var digestSeed = maphash.MakeSeed()

// view answers probes from a tree, and holds itself to its first answers.
type view struct {
	id   uint64 // zero if it has a base
	tree vfs.FS
	// base and edits are set if the tree is another view with some edits. All else is then known to be as it is there.
	base  *view
	edits map[string][]byte
	// above holds the folders that lie above an edited file. Other folders are listed as in the base.
	above map[string]bool

	contents table[string, digest]
	listings table[string, *listing]
	statuses table[string, *status]
}

type content struct {
	data   []byte
	err    error
	digest digest
}

type listing struct {
	entries []fs.DirEntry
	err     error
	digest  digest
}

type status struct {
	info   fs.FileInfo
	err    error
	digest digest
}

var lastViewID atomic.Uint64

func newView(tree vfs.FS) *view { return &view{id: lastViewID.Add(1), tree: tree} }

// with lays edits over the view. Edits of edits are merged, so that a long session builds no chain of views.
func (v *view) with(edits map[string][]byte) *view {
	if v.base != nil {
		merged := map[string][]byte{}
		maps.Copy(merged, v.edits)
		maps.Copy(merged, edits)
		v, edits = v.base, merged
	}
	above := map[string]bool{}
	for name := range edits {
		for dir := path.Dir(name); !above[dir]; dir = path.Dir(dir) {
			above[dir] = true
		}
	}
	return &view{tree: vfs.Edited(v, edits), base: v, edits: edits, above: above}
}

// isAsInBase reports whether the view has a base, and no edit bears on a name.
func (v *view) isAsInBase(name string) bool {
	_, edited := v.edits[name]
	return v.base != nil && !edited && !v.above[name]
}

// agreesWith reports whether some observations hold. If no edit bears on them, that is a fact about the base, which is
// noted in known: the next edit in an editor then need not look them up again.
func (v *view) agreesWith(observations []observation, known *atomic.Uint64) bool {
	isAsInBase := v.base != nil && !slices.ContainsFunc(observations, func(o observation) bool { return !v.isAsInBase(o.name) })
	if isAsInBase && known.Load() == v.base.id {
		return true
	}
	agrees := !slices.ContainsFunc(observations, func(o observation) bool { return v.answer(o.probe) != o.digest })
	if agrees && isAsInBase {
		known.Store(v.base.id)
	}
	return agrees
}

// answer gives the digest of a probe's answer. It reads a file only if nothing has yet.
func (v *view) answer(p probe) digest {
	switch p.op {
	case readDir:
		return v.list(p.name).digest
	case stat:
		return v.stat(p.name).digest
	}
	if _, edited := v.edits[p.name]; v.base != nil && !edited {
		return v.base.answer(p)
	}
	seen, known := v.contents.get(p.name)
	if !known {
		seen = v.read(p.name).digest // the digest covers the error
	}
	return seen
}

func (v *view) read(name string) content {
	if _, edited := v.edits[name]; v.base != nil && !edited {
		return v.base.read(name)
	}
	data, err := v.tree.ReadFile(name)
	seen := digest(maphash.Bytes(digestSeed, data)) ^ digestOfError(err)
	if v.contents.keep(name, seen) != seen {
		err = &fs.PathError{Op: "read", Path: name, Err: ErrChanged}
		return content{nil, err, digestOfError(err)}
	}
	return content{data, err, seen}
}

func (v *view) list(name string) *listing {
	if v.isAsInBase(name) {
		return v.base.list(name)
	}
	if l, known := v.listings.get(name); known {
		return l
	}
	l := &listing{}
	l.entries, l.err = v.tree.ReadDir(name)
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	for _, entry := range l.entries {
		hash.WriteString(entry.Name())
		hash.WriteByte('/')
		maphash.WriteComparable(&hash, entry.Type())
	}
	l.digest = digest(hash.Sum64()) ^ digestOfError(l.err)
	return v.listings.keep(name, l)
}

func (v *view) stat(name string) *status {
	if v.isAsInBase(name) {
		return v.base.stat(name)
	}
	if s, known := v.statuses.get(name); known {
		return s
	}
	s := &status{}
	s.info, s.err = v.tree.Stat(name)
	s.digest = digestOfError(s.err)
	if s.err == nil {
		// Times and permissions are left out: no reader looks at them, and a git revision has none.
		summary, _ := vfs.RealPath(s.info)
		if summary += "\x00" + s.info.Mode().Type().String(); s.info.Mode().IsRegular() {
			summary += strconv.FormatInt(s.info.Size(), 10)
		}
		s.digest = digest(maphash.String(digestSeed, summary))
	}
	return v.statuses.keep(name, s)
}

func digestOfError(err error) digest {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, fs.ErrNotExist): // each sort of tree words this differently
		return 1
	default:
		return digest(maphash.String(digestSeed, err.Error()))
	}
}

func (v *view) ReadFile(name string) ([]byte, error) {
	c := v.read(name)
	return c.data, c.err
}

func (v *view) ReadDir(name string) ([]fs.DirEntry, error) {
	l := v.list(name)
	return l.entries, l.err
}

func (v *view) Stat(name string) (fs.FileInfo, error) {
	s := v.stat(name)
	return s.info, s.err
}
