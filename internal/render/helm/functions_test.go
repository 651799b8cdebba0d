package helm

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/placelint/placelint/internal/render/sandbox"
)

type chartFiles map[string][]byte

func randomContext(random *rand.Rand, depth int) any {
	mapping := map[string]any{}
	for i := range random.IntN(depth + 1) {
		mapping[fmt.Sprint(i)] = randomContext(random, depth-1)
	}
	choices := []any{
		mapping, mapping, common.Values(mapping), []any{mapping, nil}, map[string]any(nil), nil, "a", 1.5, true,
		chartFiles{"a": []byte("text"), "empty": nil}, chartFiles(nil), &common.KubeVersion{Major: "1"},
	}
	return choices[random.IntN(len(choices))]
}

// spoil changes all that a template could: every mapping, and the names of files.
func spoil(value any) {
	if files, _ := value.(chartFiles); files != nil {
		files["spoilt"] = nil
	}
	items, _ := value.([]any)
	for _, item := range items {
		spoil(item)
	}
	mapping := sandbox.AsMap(value)
	for _, field := range mapping {
		spoil(field)
	}
	if mapping != nil {
		mapping["spoilt"] = true
	}
}

func TestDeepCopyGivesWhatSprigsDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		original := map[string]any{"a": randomContext(random, 4), "b": randomContext(random, 4)}
		got, want := deepCopy(original), sandbox.Sprig("deepCopy").(func(any) any)(original)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
		if spoil(got); !reflect.DeepEqual(original, want) {
			t.Fatalf("a change to the copy made %#v of %#v", original, want)
		}
	}
}
