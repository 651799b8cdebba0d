package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := Each(t.Context(), len(visits), func(i int) error { visits[i]++; return nil })
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("error %v, visits from %d to %d", err, slices.Min(visits), slices.Max(visits))
	}
}

func TestEachReturnsTheFirstError(t *testing.T) {
	err := Each(t.Context(), 100, func(i int) error {
		if i < 7 {
			return nil
		}
		return fmt.Errorf("item %d", i)
	})
	if err == nil || err.Error() != "item 7" {
		t.Errorf("got %v", err)
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, 10, func(int) error { return errors.New("ran") }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSharesCoverEachItemOnce(t *testing.T) {
	for _, n := range []int{0, 1, 63, 1000, 100_001} {
		visits := make([]atomic.Int32, n)
		err := EachShare(t.Context(), n, func(from, to int) error {
			for i := from; i < to; i++ {
				visits[i].Add(1)
			}
			return nil
		})
		for i := range visits {
			if got := visits[i].Load(); got != 1 || err != nil {
				t.Fatalf("item %d of %d was visited %d times (%v)", i, n, got, err)
			}
		}
	}
}
