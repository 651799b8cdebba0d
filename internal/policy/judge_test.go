package policy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
)

// dice draws small random clusters, from so few words that workloads often share a signature.
type dice struct {
	*rand.Rand
	file string
	line int
}

func pick[T any](d *dice, options ...T) T { return options[d.IntN(len(options))] }

func (d *dice) at() model.Location {
	d.line++
	return model.Location{File: cmp.Or(d.file, "random.yaml"), Line: d.line, Column: 1}
}

func (d *dice) pool(i int) *model.Pool {
	shape := model.Shape{NodeName: fmt.Sprint("n", i), GPU: pick(d, model.No, model.No, model.Yes), Labels: map[string]model.Label{
		"team":             {Domain: model.OneOf(pick(d, "billing", "search")), At: d.at()},
		"kubernetes.io/os": {Domain: model.OneOf(pick(d, "linux", "linux", "windows"))},
	}}
	if d.IntN(3) > 0 {
		shape.Taints = []model.Taint{{Key: "team", Value: pick(d, "billing", "search"), Effect: pick(d, model.NoSchedule, model.NoExecute, model.PreferNoSchedule), At: d.at()}}
	}
	if d.IntN(2) > 0 {
		shape.Allocatable = model.Resources{"cpu": pick[int64](d, 1000, 2000)}
	}
	return &model.Pool{Name: shape.NodeName, At: d.at(), Shapes: []model.Shape{shape}, Min: new(1), Max: new(1)}
}

func (d *dice) workload(i int) *model.Workload {
	name := fmt.Sprintf("w%03d", i)
	w := &model.Workload{ID: "Pod/x/" + name, Name: name, Namespace: pick(d, "a", "a", "billing"), At: d.at(), Daemon: d.IntN(6) == 0, Replicas: pick(d, 1, 5)}
	w.SpecAt, w.RequestsAt = d.at(), d.at()
	w.Requests = model.Resources{"cpu": pick[int64](d, 100, 200, 300, 1500, 3000), "memory": d.Int64N(1000)}
	team := model.Requirement{Key: "team", Operator: model.In, Values: []string{pick(d, "billing", "Billing")}, Origin: model.Origin{At: d.at()}}
	switch d.IntN(6) {
	case 0:
		w.Selector = []model.Requirement{team}
	case 1:
		team.Operator = model.NotIn
		w.Affinities = []model.Affinity{{Terms: []model.Term{{Requirements: []model.Requirement{team}, At: d.at()}}}}
	case 2:
		w.Preferred = []model.Term{{Requirements: []model.Requirement{team}, At: d.at()}}
	case 3:
		w.Spreads = []model.Spread{{TopologyKey: "kubernetes.io/hostname", AntiAffinity: true, At: d.at()}}
	}
	if d.IntN(2) == 0 {
		t := pick(d,
			model.Toleration{Operator: model.Exists},
			model.Toleration{Key: "team", Operator: model.Equal, Value: pick(d, "billing", "biling")},
			model.Toleration{Key: "team", Operator: model.Exists, Effect: model.NoExecute, Seconds: new(pick[int64](d, 5, 6))})
		t.At = d.at()
		w.Tolerations = []model.Toleration{t}
	}
	return w
}

func allInOneSet(t *testing.T) *ruleSet {
	t.Helper()
	ids := lists.Map(mustEngine(t).builtIn.all, func(r *rule) string { return r.ID })
	set, err := compileBuiltIn(ast.NewCompiler().WithStrict(true), ids)
	if files := withoutTests(embedded("*.rego")); err != nil || len(set.rules) != len(files)-1 {
		t.Fatalf("the %d files of the library and the rules gave %+v, %v", len(files), set, err)
	}
	return set
}

// The plain way is to judge each workload alone, with rules from one compiler that runs every stage.
func TestSharedJudgementsEqualThoseMadeOneByOne(t *testing.T) {
	fast, err := NewEngine(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	plain := &builtInRules{basic: allInOneSet(t), further: func() (*ruleSet, error) { return &ruleSet{}, nil }}
	settings := config.Cluster{Dedicated: []config.Dedication{{Pools: []config.Path{{Pattern: "n0"}}, Tenants: []config.Match{{Namespace: "billing"}}, At: model.Location{File: "c", Line: 1}}}}
	judge := func(e *Engine, cluster *model.Cluster) []model.Finding {
		findings, err := e.Judge(t.Context(), cluster, settings)
		if err != nil {
			t.Fatal(err)
		}
		findings = slices.DeleteFunc(findings, func(f model.Finding) bool { return f.Workload == "" })
		slices.SortFunc(findings, compareFindings)
		return findings
	}
	raised := map[string]bool{}
	for seed := range uint64(6) {
		d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
		all := &model.Cluster{Pools: []*model.Pool{d.pool(0), d.pool(1), d.pool(2), d.pool(3)}}
		for i := range 150 {
			all.Workloads = append(all.Workloads, d.workload(i))
		}
		shared := judge(fast, all)
		for i, w := range all.Workloads {
			alone := &model.Cluster{Pools: all.Pools, Workloads: []*model.Workload{w}}
			want := judge(&Engine{builtIn: plain, own: &ruleSet{}}, alone)
			got := slices.DeleteFunc(slices.Clone(shared), func(f model.Finding) bool { return f.Workload != w.ID })
			if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) || !slices.Equal(all.Verdicts[i], alone.Verdicts[0]) {
				t.Fatalf("seed %d, %s:\nshared %+v\nalone  %+v", seed, w.ID, got, want)
			}
			for _, f := range want {
				raised[f.Rule] = true
			}
		}
	}
	if len(raised) < 10 {
		t.Errorf("the random clusters raise too few rules to prove much: %v", raised)
	}
}

// A rule that needs a skipped stage, such as one whose lines the compiler must reorder, fails here.
func TestSkippedStagesLeaveTheRulesAsTheyAre(t *testing.T) {
	files := withoutTests(embedded("*.rego"))
	modules, err := parse(files)
	if err != nil {
		t.Fatal(err)
	}
	plain, _, err := compile(ast.NewCompiler(), files, modules)
	if err != nil {
		t.Fatal(err)
	}
	fast, _, err := compile(quickCompiler(), files, modules)
	if err != nil {
		t.Fatal(err)
	}
	for name, module := range plain.Modules {
		for i, want := range module.Rules {
			if got := fast.Modules[name].Rules[i]; got.String() != want.String() {
				t.Errorf("%s:\n got %s\nwant %s", want.Location, got, want)
			}
		}
	}
}
