// Package workspace gives unchanging views of the files, and reuses a result for as long as the files that it was
// computed from are unchanged. It lets many clusters, both sides of a diff, the trial edits of fix and an editor's
// unsaved buffers share one set of scans and renders.
package workspace

import (
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/vfs"
)

// Workspace is a group of snapshots that may reuse one another's results. The zero value is ready, and it is safe for
// concurrent use.
type Workspace struct {
	mutex sync.Mutex
	live  []*Snapshot // those that have not been released, oldest first; never changed in place
}

// Snapshot gives a view of a tree as it is from now on. To see later changes to the tree, take another.
func (w *Workspace) Snapshot(tree vfs.FS) *Snapshot { return w.open(newView(tree)) }

// Of gives a snapshot in a workspace of its own, for work that needs only one.
func Of(tree vfs.FS) *Snapshot { return new(Workspace).Snapshot(tree) }

// KeepNewest releases every snapshot but the last that was taken, and gives that one, or nil.
func (w *Workspace) KeepNewest() *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.live = slices.Clone(w.live[max(len(w.live)-1, 0):])
	if len(w.live) == 0 {
		return nil
	}
	return w.live[0]
}

func (w *Workspace) open(files *view) *Snapshot {
	s := &Snapshot{workspace: w, files: files, results: &results{}}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.live) > 0 { // it is likely to reuse most of what the last one holds
		s.results.values = make(map[digest]*slot, w.live[len(w.live)-1].results.size())
	}
	w.live = append(slices.Clip(w.live), s)
	return s
}

func (w *Workspace) release(released *results) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.live = slices.DeleteFunc(slices.Clone(w.live), func(s *Snapshot) bool { return s.results == released })
}

func (w *Workspace) liveSnapshots() []*Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.live
}
