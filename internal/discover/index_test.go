package discover

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/model"
)

func TestTheIndexMissesNoClusterThatFitsAPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("prod dev staging eks gke clusters infra shop core east west north south a b c d e f g h i j k l m n o p")
	name := func() string {
		picked := make([]string, 1+random.IntN(3))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return strings.Join(picked, "-")
	}
	var in Input
	for i := range 200 {
		in.Declarations = append(in.Declarations, Declaration{
			Subject:    Subject{Path: fmt.Sprintf("clusters/%s/cluster.yaml", name())},
			Membership: model.Membership{Declares: true, HasPools: true, Cluster: name(), Region: fmt.Sprint(i)},
		})
	}
	m := Find(in)
	all := groupOf(m.Clusters)
	for range 2000 {
		part := pathPart{name: name(), word: words[random.IntN(len(words))], isListed: random.IntN(2) == 0}
		part.label = m.labelOf(part.name)
		fits := func(c *Cluster) bool { return part.likeness(c) > 0 }
		want := keep(m.Clusters, fits)
		if got := keep(m.index.mayFit(all, []pathPart{part}), fits); !slices.Equal(got, want) {
			t.Fatalf("%+v fits %d clusters by the index, and %d by trying each", part, len(got), len(want))
		}
		if len(want) > 0 && !m.index.affectsFit(part) {
			t.Fatalf("%+v fits %d clusters, but is taken to tell nothing", part, len(want))
		}
	}
}
