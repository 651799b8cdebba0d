package workspace

import (
	"context"
	"hash/maphash"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
)

// results are those that one snapshot has computed or reused, by the digest of their keys. To look a digest up takes
// a fraction of the time, which is most of what a reused result costs.
type results = table[digest, *slot]

// slot is a snapshot's place for one key. Its lock is held while the result is sought, so that it is computed only once.
type slot struct {
	mutex  sync.Mutex
	result atomic.Pointer[result]
}

// result is a value and what it was computed from. It never changes, and snapshots share it.
type result struct {
	id    digest
	key   any // kept, so that no later key can have an address that this one holds
	value any
	reads Reads
}

// idOf keeps apart equal keys of different types, and those for values of different types.
func idOf[K comparable, V any](key K) digest {
	return digest(maphash.Comparable(digestSeed, key) ^ maphash.Comparable(digestSeed, reflect.TypeFor[func(K) V]()))
}

// Memo gives what compute gives, and reuses an earlier result with the same key from any snapshot of the workspace if
// all that compute read is unchanged, listings and missing files included. For that to be right:
//
//   - The key holds every setting that the result depends on. Give it a type of its own.
//   - compute reads files only through the snapshot that it is handed. It may call Memo, but never for its own key.
//   - Nobody changes the value, and the value does not hold on to the snapshot.
//
// If the context ends, the value may be incomplete and is not kept, so the caller must check the context's error.
func Memo[K comparable, V any](ctx context.Context, s *Snapshot, key K, compute func(*Snapshot) V) V {
	id := idOf[K, V](key)
	place := s.slot(id)
	place.mutex.Lock()
	defer place.mutex.Unlock()
	found := place.result.Load()
	if found == nil {
		found = s.reusable(id, place)
	}
	if found == nil {
		found = &result{id: id, key: key}
		found.value = compute(s.recordingInto(&found.reads))
		if ctx.Err() == nil {
			place.result.Store(found)
		} else {
			s.reads.add(cancelled)
		}
	}
	s.reads.addResult(found)
	value, _ := found.value.(V) // a nil interface stays the zero value
	return value
}

// cancelled is an observation that no snapshot agrees with. It marks work that used an incomplete result.
var cancelled = observation{probe{stat, "."}, ^digest(0)}

func (s *Snapshot) slot(id digest) *slot { return s.results.keep(id, &slot{}) }

// reusable finds another snapshot's result that holds in this one. The newest is the likeliest.
func (s *Snapshot) reusable(id digest, own *slot) *result {
	var tried *result
	for _, other := range slices.Backward(s.workspace.liveSnapshots()) {
		if other.results == s.results {
			continue
		}
		if place, known := other.results.get(id); known {
			if found := place.result.Load(); found != nil && found != tried {
				if tried = found; s.adoptInto(own, found) {
					return found
				}
			}
		}
	}
	return nil
}

// adopt reports whether a result holds in this snapshot, and if so keeps it here. The results that it was computed from
// are kept too, so that they outlive the snapshot that made them.
func (s *Snapshot) adopt(r *result) bool { return s.adoptInto(s.slot(r.id), r) }

func (s *Snapshot) adoptInto(place *slot, r *result) bool {
	if place.result.Load() == r {
		return true
	}
	if !s.agreesWith(&r.reads) {
		return false
	}
	place.result.CompareAndSwap(nil, r)
	return true
}
