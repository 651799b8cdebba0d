package model

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// Labels are an object's labels or annotations. The zero value has none, and equal sets are ==.
// They lie in one string, which takes a sixth of the memory of a map: each key and value after its length, ordered by key.
type Labels struct{ packed string }

// Pair is a key with its value.
type Pair struct{ Key, Value string }

// NewLabels copies some pairs whose keys differ. It sorts its argument.
func NewLabels(pairs ...Pair) Labels {
	slices.SortFunc(pairs, func(a, b Pair) int { return strings.Compare(a.Key, b.Key) })
	packed := make([]byte, 0, 512)
	for _, pair := range pairs {
		packed = append(binary.AppendUvarint(packed, uint64(len(pair.Key))), pair.Key...)
		packed = append(binary.AppendUvarint(packed, uint64(len(pair.Value))), pair.Value...)
	}
	return Labels{string(packed)}
}

// IsEmpty reports whether there is no label.
func (l Labels) IsEmpty() bool { return l.packed == "" }

// All gives the keys in order, each with its value.
func (l Labels) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for rest := l.packed; rest != ""; {
			var key, value string
			key, rest = cutPacked(rest)
			if value, rest = cutPacked(rest); !yield(key, value) {
				return
			}
		}
	}
}

func cutPacked(packed string) (first, rest string) {
	length, size := binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen64)]))
	return packed[size:][:length], packed[size:][length:]
}

// Lookup gives the value of a key, if there is one.
func (l Labels) Lookup(key string) (value string, present bool) {
	for own, value := range l.All() {
		if own == key {
			return value, true
		}
	}
	return "", false
}

// Get gives the value of a key, or "".
func (l Labels) Get(key string) string {
	value, _ := l.Lookup(key)
	return value
}
