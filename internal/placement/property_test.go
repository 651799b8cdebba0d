package placement

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	schedulinghelpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"pgregory.net/rapid"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
)

func TestMain(m *testing.M) {
	// Defaults only: -rapid.seed and -rapid.checks on the command line still count.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	keys  = []string{"disk", "gen"}
	words = []string{"", "ssd", "ng-1", "ng", "2", "3", "4", "5", "v5"} // valid ones: the API server rejects others
)

// universe holds every value that can matter: the words, more that nobody names, and integers well past every bound.
func universe() []string {
	values := append([]string{"other", "ng-other"}, words...)
	for n := range 16 {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

func someWords(t *rapid.T, least int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(words), least, 3, rapid.ID).Draw(t, "values")
}

func drawDomain(t *rapid.T, unsure bool) model.Domain {
	d := model.Domain{Absent: rapid.Bool().Draw(t, "absent"), Unsure: unsure}
	switch rapid.IntRange(0, 4).Draw(t, "sort") {
	case 0:
		d.Absent = true
	case 1:
		d.Values = someWords(t, 1)
	case 2:
		d.Open, d.Except = true, someWords(t, 0)
	case 3:
		d.Open, d.Prefix = true, "ng-"
	default:
		d.Open, d.Except = true, someWords(t, 0)
		d.Min = rapid.Ptr(rapid.Int64Range(0, 3), true).Draw(t, "min")
		d.Max = rapid.Ptr(rapid.Int64Range(6, 8), true).Draw(t, "max")
	}
	return d
}

func drawRequirement(t *rapid.T) model.Requirement {
	r := model.Requirement{
		Key:      rapid.SampledFrom(keys).Draw(t, "key"),
		Operator: rapid.SampledFrom([]model.Operator{model.In, model.NotIn, model.Exists, model.DoesNotExist, model.Gt, model.Lt}).Draw(t, "operator"),
	}
	switch r.Operator {
	case model.In, model.NotIn:
		r.Values = someWords(t, 1)
	case model.Gt, model.Lt:
		r.Values = []string{rapid.SampledFrom([]string{"0", "2", "4", "7", "9", "v5"}).Draw(t, "bound")}
	}
	return r
}

// drawPod gives the same selector and affinity in our types and in Kubernetes'.
func drawPod(t *rapid.T) (*model.Workload, *corev1.Pod) {
	w, pod := &model.Workload{}, &corev1.Pod{}
	if rapid.Bool().Draw(t, "selector") {
		key, value := rapid.SampledFrom(keys).Draw(t, "key"), rapid.SampledFrom(words).Draw(t, "value")
		w.Selector, pod.Spec.NodeSelector = []model.Requirement{{Key: key, Operator: model.In, Values: []string{value}}}, map[string]string{key: value}
	}
	var affinity model.Affinity
	required := &corev1.NodeSelector{}
	for range rapid.IntRange(1, 3).Draw(t, "terms") {
		term, theirs := model.Term{Requirements: rapid.SliceOfN(rapid.Custom(drawRequirement), 0, 3).Draw(t, "term")}, corev1.NodeSelectorTerm{}
		for _, r := range term.Requirements {
			theirs.MatchExpressions = append(theirs.MatchExpressions, corev1.NodeSelectorRequirement{Key: r.Key, Operator: corev1.NodeSelectorOperator(r.Operator), Values: r.Values})
		}
		affinity.Terms, required.NodeSelectorTerms = append(affinity.Terms, term), append(required.NodeSelectorTerms, theirs)
	}
	w.Affinities = []model.Affinity{affinity}
	pod.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}}
	return w, pod
}

// concreteLabels lists the label sets of the nodes that a shape stands for.
func concreteLabels(shape model.Shape) []map[string]string {
	options := func(key string) (values []*string) {
		if shape.Domain(key).Absent {
			values = append(values, nil)
		}
		for _, value := range universe() {
			if shape.Domain(key).Contains(value) {
				values = append(values, &value)
			}
		}
		return values
	}
	var nodes []map[string]string
	for _, first := range options(keys[0]) {
		for _, second := range options(keys[1]) {
			labels := map[string]string{}
			for i, value := range []*string{first, second} {
				if value != nil {
					labels[keys[i]] = *value
				}
			}
			nodes = append(nodes, labels)
		}
	}
	return nodes
}

// ask gives our verdict for a random pod and shape, and whether Kubernetes accepts some and all of the shape's nodes.
func ask(t *rapid.T, unsure bool) (verdict model.Verdict, some, all bool) {
	shape := model.Shape{Labels: map[string]model.Label{}}
	for _, key := range keys {
		shape.Labels[key] = model.Label{Domain: drawDomain(t, unsure)}
	}
	w, pod := drawPod(t)
	required := nodeaffinity.GetRequiredNodeAffinity(pod)
	all = true
	for _, labels := range concreteLabels(shape) {
		match, _ := required.Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Labels: labels}}) // the scheduler drops this error too
		some, all = some || match, all && match
	}
	return verdictOn(w, shape), some, all
}

func verdictOn(w *model.Workload, shape model.Shape) model.Verdict {
	return NewCluster([]*model.Pool{{Shapes: []model.Shape{shape}}}, nil).Place(w)[0].Verdict
}

func TestAShapeMatchesIfKubernetesAcceptsOneOfItsNodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if verdict, some, _ := ask(t, false); verdict != model.VerdictOf(some) {
			t.Fatalf("we say %v, and Kubernetes accepts a node: %v", verdict, some)
		}
	})
}

func TestAnUnsureShapeGetsASureVerdictOnlyIfAllItsNodesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if verdict, some, all := ask(t, true); (verdict == model.No) == some || verdict == model.Yes && !all {
			t.Fatalf("we say %v, and Kubernetes accepts some nodes: %v, all: %v", verdict, some, all)
		}
	})
}

func TestTaintsAreToleratedAsInKubernetes(t *testing.T) {
	key, value := rapid.SampledFrom([]string{"a", "A", "b"}), rapid.SampledFrom([]string{"", "x", "3", "10"})
	effects := []model.Effect{model.NoSchedule, model.NoExecute, model.PreferNoSchedule, ""}
	rapid.Check(t, func(t *rapid.T) {
		var shape model.Shape
		var taints []corev1.Taint
		for range rapid.IntRange(0, 3).Draw(t, "taints") {
			taint := model.Taint{Key: key.Draw(t, "key"), Value: value.Draw(t, "value"), Effect: rapid.SampledFrom(effects[:3]).Draw(t, "effect")}
			shape.Taints, taints = append(shape.Taints, taint), append(taints, corev1.Taint{Key: taint.Key, Value: taint.Value, Effect: corev1.TaintEffect(taint.Effect)})
		}
		w := &model.Workload{}
		var tolerations []corev1.Toleration
		for range rapid.IntRange(0, 4).Draw(t, "tolerations") {
			ours := model.Toleration{
				Key: rapid.OneOf(key, rapid.Just("")).Draw(t, "key"), Value: value.Draw(t, "value"), Effect: rapid.SampledFrom(effects).Draw(t, "effect"),
				Operator: rapid.SampledFrom([]model.Operator{model.Equal, model.Exists, model.Gt, model.Lt}).Draw(t, "operator"),
			}
			w.Tolerations = append(w.Tolerations, ours)
			tolerations = append(tolerations, corev1.Toleration{Key: ours.Key, Operator: corev1.TolerationOperator(ours.Operator), Value: ours.Value, Effect: corev1.TaintEffect(ours.Effect)})
		}
		hard := func(taint *corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }
		_, blocked := schedulinghelpers.FindMatchingUntoleratedTaint(logr.Discard(), taints, tolerations, hard, true)
		if verdict := verdictOn(w, shape); verdict != model.VerdictOf(!blocked) {
			t.Fatalf("we say %v, and Kubernetes blocks: %v", verdict, blocked)
		}
	})
}

func TestShapesThatAreMatchedTogetherGetWhatEachGetsAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pools []*model.Pool
		for range rapid.IntRange(1, 4).Draw(t, "pools") {
			pool := &model.Pool{Shapes: make([]model.Shape, rapid.IntRange(1, 3).Draw(t, "shapes"))}
			for i := range pool.Shapes {
				shape := &pool.Shapes[i]
				shape.Labels, shape.UnknownTaints = map[string]model.Label{}, rapid.Bool().Draw(t, "group")
				for _, key := range keys {
					shape.Labels[key] = model.Label{Domain: drawDomain(t, rapid.Bool().Draw(t, "unsure"))}
				}
			}
			pools = append(pools, pool)
		}
		cluster := NewCluster(pools, nil)
		for range 3 {
			w, _ := drawPod(t)
			w.UnknownSelector = rapid.Bool().Draw(t, "unknown")
			selection := newSelection(w, true)
			var want []model.Verdict
			for _, group := range cluster.Groups {
				want = append(want, lists.Map(group.Shapes, selection.matches)...)
			}
			if got := cluster.matchLabels(selection); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
