package model

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLabelsAnswerAsAMapDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		return strings.Repeat(fmt.Sprint(random.IntN(3), "\x00é"), []int{0, 1, 2, 32, 5000}[random.IntN(5)])
	}
	for range 300 {
		want := map[string]string{}
		for range random.IntN(6) {
			want[text()] = text()
		}
		var pairs []Pair
		for key, value := range want {
			pairs = append(pairs, Pair{key, value})
		}
		labels := NewLabels(pairs...)
		if slices.Reverse(pairs); labels != NewLabels(pairs...) || !maps.Equal(maps.Collect(labels.All()), want) || labels.IsEmpty() != (len(want) == 0) {
			t.Fatalf("%q became %q", want, labels)
		}
		key := text()
		wanted, isWanted := want[key]
		if value, present := labels.Lookup(key); value != wanted || present != isWanted {
			t.Fatalf("%q in %q gave %q, %t", key, want, value, present)
		}
	}
}
