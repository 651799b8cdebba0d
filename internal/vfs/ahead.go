package vfs

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/placelint/placelint/internal/parallel"
)

// listing is what ReadDir gave.
type listing struct {
	entries []fs.DirEntry
	err     error
}

// list gives a folder's entries, which may have been listed ahead.
func (w *walker) list(dir entryName) (l listing, wasAhead bool) {
	if l, wasAhead = w.ahead[dir.name]; wasAhead {
		delete(w.ahead, dir.name)
	} else {
		l.entries, l.err = w.files.ReadDir(dir.name)
	}
	return l, wasAhead
}

// changesTheWalk reports whether a folder holds something by which other rules apply below it.
func changesTheWalk(entries []fs.DirEntry) bool {
	return hasEntry(entries, ".git") || hasEntry(entries, ".gitignore") || hasEntry(entries, "Chart.yaml")
}

// listAhead lists, level by level and on all processors, those folders below one that the walk is sure to enter. The
// walk itself takes one folder after another, and most of its time goes to the listings.
func (w *walker) listAhead(dir entryName, entries []fs.DirEntry, s inherited) {
	if s.glob != nil || s.chart != "" || s.chartFolder != "" || s.inIgnored {
		return
	}
	count := len(entries)
	for level := w.plainFolders(dir, entries, s); len(level) > 0 && w.ctx.Err() == nil; {
		below := make([][]entryName, len(level))
		listings := make([]listing, len(level))
		_ = parallel.Each(w.ctx, len(level), func(i int) error { // the walk reports a context that has ended
			l := &listings[i]
			if l.entries, l.err = w.files.ReadDir(level[i].name); !changesTheWalk(l.entries) {
				below[i] = w.plainFolders(level[i], l.entries, s)
			}
			return nil
		})
		for i, folder := range level {
			w.ahead[folder.name], count = listings[i], count+len(listings[i].entries)
		}
		level = slices.Concat(below...)
	}
	w.makeRoom(count)
}

// makeRoom prepares for so many more entries, if that is cheaper than to grow as they come.
func (w *walker) makeRoom(entries int) {
	if entries > 2*len(w.seen) {
		seen := make(map[string]bool, len(w.seen)+entries)
		maps.Copy(seen, w.seen)
		w.seen, w.found.Files = seen, slices.Grow(w.found.Files, entries)
	}
}

// plainFolders gives the folders among some entries that nothing could hide.
func (w *walker) plainFolders(dir entryName, entries []fs.DirEntry, s inherited) (folders []entryName) {
	for _, entry := range entries {
		if !entry.IsDir() || entry.Name() == "vendor" || slices.Contains(skippedFolders, entry.Name()) {
			continue
		}
		if p := w.child(dir, entry.Name()); !w.excluded(p) && !s.ignored(p, true) && !w.seen[p.real] {
			folders = append(folders, p)
		}
	}
	return folders
}
