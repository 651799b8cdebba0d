package workspace

import (
	"maps"
	"slices"
	"sync"
)

// table is a map for concurrent use in which the first value of a key stays.
type table[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

func (t *table[K, V]) get(key K) (V, bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	value, known := t.values[key]
	return value, known
}

// keep stores a value unless the key has one, and gives the one that stands.
func (t *table[K, V]) keep(key K, value V) V {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if first, known := t.values[key]; known {
		return first
	}
	if t.values == nil {
		t.values = map[K]V{}
	}
	t.values[key] = value
	return value
}

// reserve makes room for more keys, if that is cheaper than to grow as they come.
func (t *table[K, V]) reserve(more int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if more > 2*len(t.values) {
		values := make(map[K]V, len(t.values)+more)
		maps.Copy(values, t.values)
		t.values = values
	}
}

func (t *table[K, V]) size() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.values)
}

func (t *table[K, V]) keys() []K {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Collect(maps.Keys(t.values))
}
