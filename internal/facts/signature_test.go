package facts

import (
	"bytes"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/model"
)

func TestNoValuePassesForAFurtherRequirement(t *testing.T) {
	in := func(key string, values ...string) model.Requirement {
		return model.Requirement{Key: key, Operator: model.In, Values: values}
	}
	for length := range 130 {
		two := Signature{}.requirements([]model.Requirement{in("pool", "a"), in("k", strings.Repeat("v", length))})
		for start := range two {
			if one := (Signature{}).requirements([]model.Requirement{in("pool", "a", string(two[start:]))}); bytes.Equal(one, two) {
				t.Fatalf("the value %q is signed like a requirement", two[start:])
			}
		}
	}
}
