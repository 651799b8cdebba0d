package policy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
)

func TestAFindingShowsTheSameWithFewerRelated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := &model.Workload{ID: "Pod/a/b", At: model.Location{File: "f", Line: 1}}
	w.SpecAt = model.Location{File: "f", Line: 2}
	place := func() string {
		return []string{`"workload"`, `"spec"`, fmt.Sprintf(`{"file": "f", "line": %d, "column": 0}`, 1+random.IntN(9))}[min(random.IntN(9), 2)]
	}
	shortened := 0
	for range 500 {
		var related []string
		for i := range random.IntN(20) {
			related = append(related, fmt.Sprintf(`{"at": %s, "message": "%d"}`, place(), i))
		}
		whole := ast.MustParseTerm(fmt.Sprintf(`{"message": "m", "at": %s, "related": [%s]}`, place(), strings.Join(related, ", ")))
		fewer := withFewerRelated(whole)
		shown := lists.Map([]*ast.Term{whole, fewer}, func(term *ast.Term) model.Finding {
			raw, err := decodeFinding(&rule{}, term.Value)
			finding, alsoErr := raw.forWorkload(w)
			if err := cmp.Or(err, alsoErr); err != nil {
				t.Fatal(err)
			}
			return finding
		})
		if !reflect.DeepEqual(shown[0], shown[1]) {
			t.Fatalf("%v shows %v, and with fewer %v", whole, shown[0], shown[1])
		}
		if !fewer.Equal(whole) {
			shortened++
		}
	}
	if shortened < 100 {
		t.Errorf("only %d findings were shortened", shortened)
	}
}
