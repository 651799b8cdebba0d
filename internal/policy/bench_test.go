package policy

import (
	"fmt"
	"testing"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
)

// Compiling is the largest part of a small run that is ours to shorten.
func BenchmarkCompileBuiltIn(b *testing.B) {
	for b.Loop() {
		if _, err := compileBuiltIn(quickCompiler(), basicRules); err != nil {
			b.Fatal(err)
		}
	}
}

// Each team has a pool, and one workload that is locked out of it.
func BenchmarkAFaultForEachOfManyPools(b *testing.B) {
	cluster := &model.Cluster{}
	for i := range 1000 {
		name, at := fmt.Sprint("p", i), model.Location{File: "a.yaml", Line: i + 1}
		cluster.Pools = append(cluster.Pools, &model.Pool{Name: name, At: at, Shapes: []model.Shape{{
			Labels: map[string]model.Label{"pool": {Domain: model.OneOf(name)}},
			Taints: []model.Taint{{Key: "dedicated", Value: name, Effect: model.NoSchedule}},
		}}})
		selector := []model.Requirement{{Key: "pool", Operator: model.In, Values: []string{name}}}
		cluster.Workloads = append(cluster.Workloads, &model.Workload{ID: name, At: at, Scheduling: model.Scheduling{Selector: selector}})
	}
	for b.Loop() {
		mustJudge(b, mustEngine(b), cluster, config.Cluster{})
	}
}
