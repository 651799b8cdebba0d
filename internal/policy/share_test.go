package policy

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
)

// randomCluster gives equal pools for equal seeds, in a file that is named after the cluster.
func randomCluster(name string, seed uint64, workloads []*model.Workload) (*model.Cluster, config.Cluster) {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 2)), file: name + ".yaml", line: len(name)}
	cluster := &model.Cluster{Name: name, Pools: []*model.Pool{d.oddPool(0), d.oddPool(1), d.oddPool(2)}, Workloads: workloads}
	entry := config.Dedication{Pools: []config.Path{{Pattern: "n0"}}, Tenants: []config.Match{{Namespace: "billing"}}, At: d.at()}
	return cluster, config.Cluster{Dedicated: []config.Dedication{entry}}
}

func randomWorkloads(count int) (workloads []*model.Workload) {
	d := &dice{Rand: rand.New(rand.NewPCG(1, 3))}
	for i := range count {
		w := d.oddWorkload(i)
		w.PodLabels = model.NewLabels(model.Pair{Key: "app", Value: fmt.Sprint(i)})
		switch d.IntN(8) {
		case 0:
			partner := model.Requirement{Key: "app", Operator: model.In, Values: []string{fmt.Sprint(d.IntN(count))}}
			w.Seeks = []model.PodTerm{{TopologyKey: "kubernetes.io/hostname", Selector: []model.Requirement{partner}, At: d.at()}}
		case 1:
			w.HostPorts, w.Surges = []model.HostPort{{Port: 80, At: d.at()}}, true
		case 2:
			w.Mounts = []model.Mount{{Claim: pick(d, "a", "b"), At: d.at()}}
		}
		workloads = append(workloads, w)
	}
	return workloads
}

func mustJudge(t testing.TB, engine *Engine, cluster *model.Cluster, settings config.Cluster) []model.Finding {
	t.Helper()
	findings, err := engine.Judge(t.Context(), cluster, settings)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func mustEngine(t testing.TB, own ...File) *Engine {
	t.Helper()
	engine, err := NewEngine(t.Context(), own)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func TestClustersThatShareAnEngineGetWhatEachGetsAlone(t *testing.T) {
	own := File{"names.rego", `package placelint.rules.names
findings contains {"message": input.cluster.name, "at": input.cluster.pools[0].at} if input.workload.name == "w020"`}
	workloads, shared := randomWorkloads(60), mustEngine(t, own)
	const setups = 4
	for i := range 3 * setups {
		name := fmt.Sprint("c", i*i)
		cluster, settings := randomCluster(name, uint64(i%setups), workloads[i:40+i])
		alone, _ := randomCluster(name, uint64(i%setups), cluster.Workloads)
		got, want := mustJudge(t, shared, cluster, settings), mustJudge(t, mustEngine(t, own), alone, settings)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(cluster.Verdicts, alone.Verdicts) {
			t.Fatalf("%s:\nshared %+v\nalone  %+v", name, got, want)
		}
	}
	if len(shared.judged) != setups {
		t.Errorf("%d setups were judged, want %d", len(shared.judged), setups)
	}
}

func TestUsersRulesAreCompiledAgainOnlyWhenTheyChange(t *testing.T) {
	file := File{"a.rego", "package placelint.rules.a\nfindings contains {\"message\": \"x\"} if false\n"}
	first, second := mustEngine(t, file), mustEngine(t, file)
	file.Text += "# edited\n"
	if edited := mustEngine(t, file); first.own != second.own || edited.own == first.own {
		t.Errorf("the rule sets are %p, %p and, after an edit, %p", first.own, second.own, edited.own)
	}
}

func BenchmarkFortyEqualClusters(b *testing.B) {
	workloads := randomWorkloads(2000)
	for b.Loop() {
		engine := mustEngine(b)
		for i := range 40 {
			cluster, settings := randomCluster(fmt.Sprint("c", i), 0, workloads)
			mustJudge(b, engine, cluster, settings)
		}
	}
}
