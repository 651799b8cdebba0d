package workspace

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/placelint/placelint/internal/vfs"
)

// Snapshot is a vfs.FS whose answers never change. It is safe for concurrent use.
//
// It remembers listings and digests, not the text of files. So if a file on disk changes between two reads, the second
// fails with ErrChanged.
type Snapshot struct {
	workspace *Workspace
	files     *view
	results   *results
	reads     *Reads // where reads are recorded; nil outside Record and Memo
	ahead     *readAhead
}

// With gives a snapshot in which some files have other contents. A new file shows in listings, along with the folders
// above it, and a nil content deletes a file. Neither the map's bytes nor the map may change afterwards.
func (s *Snapshot) With(edits map[string][]byte) *Snapshot {
	return s.workspace.open(s.files.with(edits))
}

// Through gives a snapshot of the files as a wrapper shows them. The wrapper's answers must never change.
func (s *Snapshot) Through(wrap func(vfs.FS) vfs.FS) *Snapshot {
	return s.workspace.Snapshot(wrap(s.files))
}

// Release lets the workspace drop the results that no other snapshot has used. The snapshot can still be read.
func (s *Snapshot) Release() { s.workspace.release(s.results) }

// Expect prepares for so many more files to be read, each for a result of its own. It only saves time.
func (s *Snapshot) Expect(files int) {
	if s.files.base == nil {
		s.files.contents.reserve(files)
		s.results.reserve(files)
	}
}

// ReadFile implements vfs.FS.
func (s *Snapshot) ReadFile(name string) ([]byte, error) {
	c := s.ahead.read(s.files, name)
	s.reads.add(observation{probe{readFile, name}, c.digest})
	return c.data, c.err
}

// ReadDir implements vfs.FS.
func (s *Snapshot) ReadDir(name string) ([]fs.DirEntry, error) {
	l := s.files.list(name)
	s.reads.add(observation{probe{readDir, name}, l.digest})
	return slices.Clone(l.entries), l.err
}

// Stat implements vfs.FS.
func (s *Snapshot) Stat(name string) (fs.FileInfo, error) {
	status := s.files.stat(name)
	s.reads.add(observation{probe{stat, name}, status.digest})
	return status.info, status.err
}

// Folders gives the folders in which a change could make a later snapshot differ: those that were listed, and those of
// the files that were asked for.
func (s *Snapshot) Folders() []string {
	folders := map[string]bool{}
	for v := s.files; v != nil; v = v.base {
		for _, dir := range v.listings.keys() {
			folders[dir] = true
		}
		for _, name := range append(v.contents.keys(), v.statuses.keys()...) {
			folders[path.Dir(name)] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}
