package lint_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/load"
)

func TestARunWithoutCoverageFindsTheSameAndKnowsTheSamePoolsToBeUnread(t *testing.T) {
	const taints = "taints: [{key: a, effect: NoSchedule}]\n"
	for name, text := range map[string]string{
		"other/pool.yaml":    "apiVersion: cloud.example/v1\nkind: NodePool\nmetadata: {name: p}\nspec:\n  " + taints,
		"other/pool.yaml.j2": "apiVersion: cloud.example/v1\nkind: NodePool\nmetadata: {name: {{ name }} }\nspec:\n  " + taints,
		"other/pool.tf":      "resource \"example_node_pool\" \"p\" {\n  taints = [\"a:NoSchedule\"]\n}\n",
	} {
		files := map[string]string{
			name:                     text,
			"nodes.yaml":             "apiVersion: v1\nkind: Node\nmetadata: {name: node, labels: {pool: a}}\nspec:\n  " + taints,
			"chart/Chart.yaml":       "{apiVersion: v2, name: web, version: 1.0.0}",
			"chart/values.yaml":      taints, // they reach no object, which only the release shows
			"chart/templates/a.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeSelector: {pool: a}, containers: [{name: c}]}}",
		}
		got, want := lintInMemory(t, files, load.Request{NoCoverage: true}), lintInMemory(t, files, load.Request{})
		if len(got.Sites) > 0 || len(want.Findings) == 0 || !reflect.DeepEqual(got.Findings, want.Findings) {
			t.Errorf("%s: got %d sites and the findings\n%+v\nwant\n%+v", name, len(got.Sites), got.Findings, want.Findings)
		}
		if partial := got.Clusters[0].Partial; partial != want.Clusters[0].Partial || !strings.Contains(partial, name) {
			t.Errorf("%s: the inventory is partial as %q, and with coverage as %q", name, partial, want.Clusters[0].Partial)
		}
	}
}
