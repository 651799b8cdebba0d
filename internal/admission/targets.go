package admission

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/admission/mutate"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// A controller is a built-in kind that holds a pod template.
type controller struct {
	group    string
	template []string
	creates  string // the kind between it and its pods
}

var specTemplate = []string{"spec", "template"}

var controllers = map[string]controller{
	"Deployment":            {"apps", specTemplate, "ReplicaSet"},
	"ReplicaSet":            {"apps", specTemplate, ""},
	"StatefulSet":           {"apps", specTemplate, ""},
	"DaemonSet":             {"apps", specTemplate, ""},
	"ReplicationController": {"", specTemplate, ""},
	"Job":                   {"batch", specTemplate, ""},
	"CronJob":               {"batch", []string{"spec", "jobTemplate", "spec", "template"}, "Job"},
}

// A target is one of the objects that are created on the way from a workload to its pod.
type target struct {
	mutate.Object
	// created is Unknown for a controller that an operator or a chart may put before the pod.
	created model.Verdict
}

// isBuiltIn reports whether a workload is an object of a built-in kind, of which the files show all.
func isBuiltIn(w *model.Workload) bool {
	_, isController := controllers[w.Kind]
	return (isController || w.Kind == "Pod") && w.Part == "" && !w.FromValues
}

// templateHolders gives the objects that hold a workload's pod template, in the order in which they are created.
func templateHolders(w *model.Workload) []target {
	holder := func(kind string, metadata *source.Node, created model.Verdict) target {
		return target{mutate.Object{Group: controllers[kind].group, Kind: kind, TemplatePath: controllers[kind].template, Metadata: metadata}, created}
	}
	name, labels := source.Text("name", w.Name), pairs("labels", w.Labels)
	if w.Kind == "Pod" && isBuiltIn(w) {
		return nil
	}
	if isBuiltIn(w) {
		holders := []target{holder(w.Kind, metadataOf(w, name, labels, pairs("annotations", w.Annotations)), model.Yes)}
		if next := controllers[w.Kind].creates; next != "" {
			between := holder(next, metadataOf(w), model.Yes)
			if between.NamePrefix = w.Name + "-"; next == "ReplicaSet" {
				between.Metadata = metadataOf(w, pairs("labels", w.PodLabels))
			}
			holders = append(holders, between)
		}
		return holders
	}
	holders := []target{{mutate.Object{Kind: w.Kind, Metadata: metadataOf(w, name, labels), Opaque: true}, model.Yes}}
	if w.Daemon {
		return append(holders, holder("DaemonSet", metadataOf(w), model.Unknown))
	}
	for _, kind := range []string{"Deployment", "StatefulSet", "Job"} {
		holders = append(holders, holder(kind, metadataOf(w), model.Unknown))
	}
	return holders
}

func podOf(w *model.Workload) target {
	pod := target{mutate.Object{Kind: "Pod"}, model.Yes}
	if isBuiltIn(w) {
		pod.NamePrefix = w.Name + "-"
	}
	return pod
}

// controllerLabels are those that the built-in controllers add to their pods.
var controllerLabels = map[string][]string{
	"Deployment":  {"pod-template-hash"},
	"DaemonSet":   {"controller-revision-hash", "pod-template-generation"},
	"StatefulSet": {"controller-revision-hash", "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"},
	"Job":         jobLabels,
	"CronJob":     jobLabels,
}

var jobLabels = []string{"job-name", "controller-uid", "batch.kubernetes.io/job-name", "batch.kubernetes.io/controller-uid"}

// podMetadata gives the metadata of a workload's pods. An operator or a chart may add any label or annotation.
func podMetadata(w *model.Workload) *source.Node {
	labels, annotations := pairs("labels", w.PodLabels), pairs("annotations", w.PodAnnotations)
	switch {
	case !isBuiltIn(w):
		return metadataOf(w, mutate.Partial("labels", labels.Children...))
	case w.Kind == "Pod":
		return metadataOf(w, source.Text("name", w.Name), labels, annotations)
	}
	for _, key := range controllerLabels[w.Kind] {
		labels = source.Mapping("labels", append(labels.Children, mutate.Unknown(key))...)
	}
	return metadataOf(w, labels, annotations)
}

func metadataOf(w *model.Workload, fields ...*source.Node) *source.Node {
	return mutate.Partial("metadata", append(fields, source.Text("namespace", w.Namespace))...)
}

// pairs gives labels or annotations as a field, which is absent if there are none.
func pairs(key string, values model.Labels) *source.Node {
	var fields []*source.Node
	for name, value := range values.All() {
		if source.HasPlaceholder(name) {
			fields = append(fields, mutate.Unknown(mutate.OtherKeys))
		} else {
			fields = append(fields, source.Text(name, value))
		}
	}
	return orAbsent(source.Mapping(key, fields...))
}

// orAbsent turns an empty mapping or list into an absent field, as the API server does.
func orAbsent(field *source.Node) *source.Node {
	if !slices.ContainsFunc(field.Children, func(child *source.Node) bool { return !child.Absent() }) {
		return mutate.Absent(field.Key)
	}
	return field
}

// namespaceNameLabel is set on every Namespace.
const namespaceNameLabel = "kubernetes.io/metadata.name"

// namespaceOf gives a workload's Namespace. If it is not among the files, or its versions differ, only its name is known.
func (a *admission) namespaceOf(w *model.Workload) *source.Node {
	name, nameLabel := source.Text("name", w.Namespace), source.Text(namespaceNameLabel, w.Namespace)
	versions := preferOwn(a.modifiers["Namespace/"+w.Namespace], func(m *modifier) bool { return m.origin == w.Origin })
	if len(versions) == 0 || slices.ContainsFunc(versions, func(m *modifier) bool { return !m.metadata.Equal(versions[0].metadata) }) {
		return mutate.Partial("", mutate.Partial("metadata", name, mutate.Partial("labels", nameLabel)))
	}
	written := versions[0].metadata
	labels := written.Get("labels")
	if !labels.Unsettled() {
		labels = source.Mapping("labels", append(slices.Clip(labels.Fields()), nameLabel)...)
	}
	return mutate.Partial("", mutate.Partial("metadata", name, labels, source.First(written.Get("annotations"), source.Mapping("annotations"))))
}

// keep gives a copy of a value that shares no memory with its file, whose nodes are used again.
func keep(n *source.Node) *source.Node {
	kept := n.Clone()
	kept.Walk(func(part *source.Node) { part.Key, part.Value = strings.Clone(part.Key), strings.Clone(part.Value) })
	return kept
}
