package workspace

import (
	"slices"
	"sync"
)

// readAhead reads a row of files in one go, once the first of them is asked for. System calls and parsing drive each
// other out of the processor's caches, so this is an eighth quicker than to take turns.
type readAhead struct {
	mutex sync.Mutex
	names []string  // those that have not been asked for or passed over
	ready []content // of the first few of the names
}

// maxAhead is the number of bytes after which it stops for the time being.
const maxAhead = 256 << 10

// ReadingAhead gives a snapshot that answers like this one, for work that may read some files in that order. It does not
// read ahead while another snapshot has results to reuse, as most of the files are then never asked for.
func (s *Snapshot) ReadingAhead(names []string) *Snapshot {
	if len(s.workspace.liveSnapshots()) > 1 {
		return s
	}
	ahead := *s
	ahead.ahead = &readAhead{names: names}
	return &ahead
}

// read gives any file. A nil *readAhead reads only that one.
func (a *readAhead) read(files *view, name string) content {
	if a == nil {
		return files.read(name)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	passed := slices.Index(a.names, name)
	if passed < 0 {
		return files.read(name)
	}
	if a.names, a.ready = a.names[passed:], a.ready[min(passed, len(a.ready)):]; len(a.ready) == 0 {
		a.ready = make([]content, 0, len(a.names))
		for i, size := 0, 0; i < len(a.names) && size < maxAhead; i++ {
			a.ready = append(a.ready, files.read(a.names[i]))
			size += len(a.ready[i].data)
		}
	}
	first := a.ready[0]
	a.names, a.ready = a.names[1:], a.ready[1:]
	return first
}
