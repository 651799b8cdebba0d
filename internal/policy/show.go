package policy

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/model"
)

// WorkloadInput gives what rules about a workload see, ready to be written as JSON.
func WorkloadInput(cluster *model.Cluster, settings config.Cluster, w *model.Workload) (any, error) {
	s := newInputs(cluster.Name, facts.SetupOf(cluster, settings))
	return ast.JSON(s.terms.of(forOwnRules(s.Subject(w, s.Survey(cluster.Workloads)).Input())).Value)
}

// PoolInputs gives what rules about a pool see: one input for each set of taints that its nodes have.
func PoolInputs(cluster *model.Cluster, settings config.Cluster, name string) (all []any, err error) {
	s := newInputs(cluster.Name, facts.SetupOf(cluster, settings))
	survey := s.Survey(cluster.Workloads)
	batches, _ := s.batch(cluster.Workloads, survey)
	for _, b := range batches {
		b.judgement = &judgement{uses: s.Subject(b.workloads[0], survey).PoolUses()}
	}
	usages := usagesOf(len(s.Pools()), batches)
	for i, pool := range s.Pools() {
		if pool.Name != name {
			continue
		}
		in, err := ast.JSON(s.terms.of(s.PoolInput(i, &usages[i])).Value)
		if err != nil {
			return nil, err
		}
		all = append(all, in)
	}
	return all, nil
}
