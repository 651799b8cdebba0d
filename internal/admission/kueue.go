package admission

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placelint/placelint/internal/admission/mutate"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/workload/podspec"
)

// This file follows kubernetes-sigs/kueue at ff69552e: pkg/scheduler/flavorassigner and pkg/podset.

const (
	kueueGroup = "kueue.x-k8s.io"
	queueLabel = kueueGroup + "/queue-name"
)

func isKueue(t source.Type) bool {
	return (t.Kind == "LocalQueue" || t.Kind == "ClusterQueue" || t.Kind == "ResourceFlavor") && t.Group() == kueueGroup
}

// kueueObjects holds the versions of each of Kueue's objects, by kueueID.
type kueueObjects map[string][]source.Document

func kueueID(kind, namespace, name string) string {
	if kind != "LocalQueue" {
		namespace = ""
	}
	return kind + "/" + namespace + "/" + name
}

// spec gives an object's spec, preferring that from the workload's own origin. It reports false if the object is not
// among the files, or its versions differ.
func (k kueueObjects) spec(w *model.Workload, kind, name string) (*source.Node, bool) {
	versions := preferOwn(k[kueueID(kind, w.Namespace, name)], func(d source.Document) bool { return d.Origin == w.Origin })
	if len(versions) == 0 {
		return nil, false
	}
	spec := versions[0].Root.Get("spec")
	return spec, !spec.Unsettled() && !slices.ContainsFunc(versions, func(d source.Document) bool { return !d.Root.Get("spec").Equal(spec) })
}

// queueOf gives the LocalQueue that a workload is sent to, and whether Kueue surely manages it. A namespace's queue
// named "default" takes every Job; which other kinds it takes depends on Kueue's configuration.
func (k kueueObjects) queueOf(w *model.Workload) (name string, sure bool) {
	if name = cmp.Or(w.Labels.Get(queueLabel), w.PodLabels.Get(queueLabel)); name != "" || len(k) == 0 {
		return name, true
	}
	if !w.Daemon && k[kueueID("LocalQueue", w.Namespace, "default")] != nil {
		return "default", w.Kind == "Job" || w.Kind == "CronJob"
	}
	return "", false
}

// addFlavors gives a queued workload the labels and tolerations of the flavors that Kueue may pick for it.
func (m *mutation) addFlavors(k kueueObjects) {
	queue, sure := k.queueOf(m.w)
	if len(k) > 0 && !m.w.Daemon && slices.ContainsFunc(m.marks, func(mark mutate.Mark) bool {
		return mark.Field == "labels" && mark.Key == queueLabel && (!mark.IfAbsent || queue == "" || queue == "default")
	}) {
		change{mutation: m, Origin: model.Origin{At: m.w.At, Via: "Kueue"}}.addUnknownFlavor("a policy may set its queue")
		return
	}
	if queue == "" {
		return
	}
	// Without requests it gets no flavor, unless a LimitRange gives it some.
	c := change{mutation: m, Origin: model.Origin{At: m.w.At, Via: fmt.Sprintf("Kueue's LocalQueue %q", queue)}, sure: sure && len(m.w.Requests) > 0}
	local, found := k.spec(m.w, "LocalQueue", queue)
	shared := local.Get("clusterQueue")
	spec, sharedFound := k.spec(m.w, "ClusterQueue", shared.Text())
	if !found || !sharedFound || spec.Get("resourceGroups").Unsettled() {
		c.addUnknownFlavor("the queue or its ClusterQueue is not among the files")
		return
	}
	for _, group := range spec.Get("resourceGroups").Items() {
		covers := func(name string) bool { return m.w.Requests[name] > 0 || name == "pods" || len(m.w.Requests) == 0 }
		if slices.ContainsFunc(group.Get("coveredResources").Texts(), covers) {
			c.Origin = model.Origin{At: group.At, Via: fmt.Sprintf("Kueue's ClusterQueue %q", shared.Text())}
			c.addOneOf(k, group.Get("flavors").Items())
		}
	}
}

// addUnknownFlavor leaves the workload's own fields alone, since a flavor only adds.
func (c change) addUnknownFlavor(why string) {
	c.why = why
	c.addUnknownToleration()
	c.doubt(nil)
}

// A flavor is a ResourceFlavor. Its Selector holds the labels of its nodes.
type flavor struct {
	model.Scheduling
	via    string
	taints []*source.Node
}

// addOneOf adds the flavors of one resource group as alternatives. Each one's tolerations count only on its own nodes.
func (c change) addOneOf(k kueueObjects, listed []*source.Node) {
	var all []flavor
	for _, entry := range listed {
		name := entry.Get("name").Text()
		spec, found := k.spec(c.w, "ResourceFlavor", name)
		labels, tolerations := readField("nodeSelector", spec.Get("nodeLabels")), readField("tolerations", spec.Get("tolerations"))
		if !found || labels.UnknownSelector || tolerations.UnknownTolerations {
			c.addUnknownFlavor(fmt.Sprintf("the ResourceFlavor %q is not among the files, or cannot be read", name))
			return
		}
		labels.Tolerations = tolerations.Tolerations
		all = append(all, flavor{labels, fmt.Sprintf("Kueue's ResourceFlavor %q", name), spec.Get("nodeTaints").Items()})
	}
	// If no flavor suits the pod, it is never admitted. Adding them all then shows what stands in the way.
	suitable := slices.DeleteFunc(slices.Clone(all), func(f flavor) bool { return !f.suits(c.w) })
	if len(suitable) == 0 {
		suitable = all
	}
	var terms []model.Term
	for _, f := range suitable {
		term := model.Term{Requirements: f.Selector}
		terms = append(terms, term)
		for _, t := range f.Tolerations {
			t.Origin, t.Unsure, t.OnlyOn = model.Origin{At: t.At, Via: f.via}, !c.sure, &term
			c.w.Tolerations = append(slices.Clip(c.w.Tolerations), t)
			c.noteAddition("the toleration " + t.String())
		}
	}
	switch {
	case len(terms) == 0 || slices.ContainsFunc(terms, func(term model.Term) bool { return len(term.Requirements) == 0 }):
	case c.sure:
		c.changed, c.limits = true, append(c.limits, c.affinity(terms))
	default:
		c.doubt(terms)
		c.noteAddition("the labels of a flavor to the selector")
	}
}

// suits reports whether the pod may tolerate the flavor's nodeTaints. Kueue also skips a flavor that contradicts the
// pod's selector, but that needs no test here: no node matches both.
func (f flavor) suits(w *model.Workload) bool {
	return w.UnknownTolerations || !slices.ContainsFunc(f.taints, func(n *source.Node) bool {
		taint := model.Taint{Key: n.Get("key").Text(), Value: n.Get("value").Text(), Effect: model.Effect(n.Get("effect").Text())}
		return taint.Hard() && !slices.ContainsFunc(slices.Concat(w.Tolerations, f.Tolerations), func(t model.Toleration) bool {
			return podspec.IsUnknown(t) || covers(t, model.Toleration{Key: taint.Key, Operator: model.Equal, Value: taint.Value, Effect: taint.Effect, Seconds: t.Seconds})
		})
	})
}
