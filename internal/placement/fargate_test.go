package placement

import (
	"fmt"
	"testing"

	"github.com/placelint/placelint/internal/model"
)

func TestFargateTakesJustThePodsThatAProfileSelects(t *testing.T) {
	profile := &model.Pool{Name: "apps", Shapes: []model.Shape{{GPU: model.No}}, Fargate: []model.FargateSelector{
		{Namespace: "team-*"}, {Namespace: "shop", Labels: map[string]string{"*/runtime": "server?ess"}},
	}}
	cluster := NewCluster([]*model.Pool{profile, {Name: "group", Shapes: []model.Shape{tainted()}}}, nil)
	serverless := model.NewLabels(model.Pair{Key: "example.com/runtime", Value: "serverless"})
	for _, c := range []struct {
		name string
		w    model.Workload
		want string // on the profile, and on the node group
	}{
		{"a namespace matches a wildcard", model.Workload{Namespace: "team-docs"}, "[yes no]"},
		{"so do a label's key and value", model.Workload{Namespace: "shop", PodLabels: serverless}, "[yes no]"},
		{"a pod without the label stays on the nodes", model.Workload{Namespace: "shop"}, "[no yes]"},
		{"and so does a DaemonSet", model.Workload{Namespace: "team-docs", Daemon: true}, "[no yes]"},
		{"a chart that is not on disk may add the label", model.Workload{Namespace: "shop", FromValues: true}, "[unknown unknown]"},
		{"a placeholder may be any namespace", model.Workload{Namespace: "${NS}"}, "[unknown unknown]"},
		{"a nodeSelector may be refused", model.Workload{Namespace: "team-docs", Scheduling: model.Scheduling{Selector: selects("a", "b")}}, "[unknown no]"},
		{"there are no GPUs", model.Workload{Namespace: "team-docs", Scheduling: model.Scheduling{Requests: model.Resources{"nvidia.com/gpu": 1000}}}, "[no no]"},
	} {
		verdicts := cluster.Verdicts(cluster.Place(&c.w))
		if got := fmt.Sprint(verdicts); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		for i, group := range cluster.Groups {
			explained := model.Yes
			for _, reason := range cluster.Explain(&c.w, group.Pool) {
				if reason.Check == "affinity" {
					t.Errorf("%s: it has no affinity, but a reason is %q", c.name, reason.Text)
				}
				explained = min(explained, reason.Verdict)
			}
			if explained != verdicts[i] {
				t.Errorf("%s: the reasons for %s add up to %s", c.name, group.Pool.Name, explained)
			}
		}
	}
}

func TestNoPodCanCountOnAPoolThatMayBeEmpty(t *testing.T) {
	cluster := NewCluster([]*model.Pool{
		{Name: "empty", Max: new(0), Shapes: []model.Shape{tainted()}},
		{Name: "stand-in", Unsure: true, Shapes: []model.Shape{tainted()}},
		{Name: "tainted", Max: new(0), Shapes: []model.Shape{tainted("a:NoSchedule")}},
		{Name: "dumped", Max: new(0), Shapes: []model.Shape{{NodeName: "n1"}}},
	}, nil)
	if got, want := fmt.Sprint(cluster.Verdicts(cluster.Place(&model.Workload{}))), "[unknown unknown no yes]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
