package policy

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/model"
)

func TestNoRuleFiresOnAWorkloadThatSkipsIt(t *testing.T) {
	rules := allInOneSet(t)
	uneventful, entering, faulty := 0, 0, 0
	for seed := range uint64(500) {
		d := &dice{Rand: rand.New(rand.NewPCG(seed, 4))}
		cluster := &model.Cluster{Closed: seed%2 == 0}
		for i := range 1 + d.IntN(4) {
			cluster.Pools = append(cluster.Pools, d.oddPool(i))
		}
		for i := range 40 {
			w := d.oddWorkload(i)
			if w.Surges = d.IntN(2) == 0; d.IntN(3) == 0 {
				w.Tolerations = append(w.Tolerations, model.Toleration{
					Key: "team", Operator: model.Equal, Value: pick(d, "billing", "search"), Seconds: pick(d, nil, new(int64(5))),
				})
			}
			cluster.Workloads = append(cluster.Workloads, w)
		}
		var settings config.Cluster
		if seed%3 == 0 {
			settings.Dedicated = []config.Dedication{{Pools: []config.Path{{Pattern: "n0"}}, Tenants: []config.Match{{Namespace: "billing"}}, At: d.at()}}
		}
		all := newInputs("", facts.SetupOf(cluster, settings))
		survey := all.Survey(cluster.Workloads)
		for _, w := range cluster.Workloads {
			subject := all.Subject(w, survey)
			in := subject.Sketch()
			skipsAll := isUneventful(in)
			if in = subject.Complete(in); !skipsAll && mayMeetFurtherRule(in) {
				continue
			}
			found, err := rules.evaluate(t.Context(), aboutWorkload, all.terms.of(in))
			wasSkipped := func(f rawFinding) bool { return skipsAll || !slices.Contains(basicRules, f.rule.ID) }
			if err != nil || slices.ContainsFunc(found, wasSkipped) {
				t.Fatalf("seed %d, %s: got %+v, %v", seed, w.ID, found, err)
			}
			if faulty += min(len(found), 1); skipsAll {
				uneventful, entering = uneventful+1, entering+min(len(in.Placement.Entered), 1)
			}
		}
	}
	if uneventful < 500 || entering < 30 || faulty < 200 {
		t.Errorf("%d workloads are uneventful, %d of them on tainted pools, and %d have a basic fault: too few to prove much", uneventful, entering, faulty)
	}
}

func TestAFurtherRuleIsAboutWorkloadsAndItsHeadingSaysAll(t *testing.T) {
	described, err := furtherRules()
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := mustEngine(t).builtIn.further()
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range compiled.rules {
		if r.subject != aboutWorkload || r.Rule != described[i].Rule {
			t.Errorf("compiled as %+v, described as %+v", r, described[i])
		}
	}
}
