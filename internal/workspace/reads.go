package workspace

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Reads is all that some work learned about the files: contents, listings, and names that do not exist.
type Reads struct {
	mutex        sync.Mutex
	observations []observation
	replayed     []*Reads  // of other work whose outcome it took over
	results      []*result // that it had from Memo
	// agreesWithTree is the id of a view without edits in which all observations are known to hold.
	agreesWithTree atomic.Uint64
}

type observation struct {
	probe
	digest digest
}

// Record runs some work on the snapshot, and gives what it read. The work must read only through the snapshot that it
// is handed. Memo is built on it; call it directly for a cache with rules of its own, such as one of bounded size.
func (s *Snapshot) Record(work func(*Snapshot)) *Reads {
	reads := &Reads{}
	work(s.recordingInto(reads))
	s.reads.addReplayed(reads)
	return reads
}

// Replay reports whether recorded work would read the same in this snapshot, so that its outcome still holds.
// If so, those reads count as made here.
func (s *Snapshot) Replay(reads *Reads) bool {
	if !s.agreesWith(reads) {
		return false
	}
	s.reads.addReplayed(reads)
	return true
}

func (s *Snapshot) recordingInto(reads *Reads) *Snapshot {
	recording := *s
	recording.reads = reads
	return &recording
}

func (s *Snapshot) agreesWith(reads *Reads) bool {
	observations, replayed, results := reads.parts()
	return s.files.agreesWith(observations, &reads.agreesWithTree) &&
		!slices.ContainsFunc(replayed, func(r *Reads) bool { return !s.agreesWith(r) }) &&
		!slices.ContainsFunc(results, func(r *result) bool { return !s.adopt(r) })
}

// Files gives the names of the files whose content was asked for, by the work itself or for a result that it reused.
// They are in no order, and may repeat.
func (r *Reads) Files() []string {
	var names []string
	r.eachFile(func(name string) { names = append(names, name) }, map[*Reads]bool{})
	return names
}

func (r *Reads) eachFile(visit func(string), visited map[*Reads]bool) {
	observations, replayed, results := r.parts()
	if len(observations) > 1 || len(replayed)+len(results) > 0 { // else a second visit costs less than to remember the first
		if visited[r] {
			return
		}
		visited[r] = true
	}
	for _, o := range observations {
		if o.op == readFile {
			visit(o.name)
		}
	}
	for _, other := range replayed {
		other.eachFile(visit, visited)
	}
	for _, result := range results {
		result.reads.eachFile(visit, visited)
	}
}

// parts takes the lock because work that was abandoned at its time limit may still be reading.
func (r *Reads) parts() ([]observation, []*Reads, []*result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.observations, r.replayed, r.results
}

func (r *Reads) add(o observation) {
	if r != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.observations = append(r.observations, o)
	}
}

func (r *Reads) addReplayed(other *Reads) {
	if r != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.replayed = append(r.replayed, other)
	}
}

func (r *Reads) addResult(used *result) {
	if r != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.results = append(r.results, used)
	}
}
