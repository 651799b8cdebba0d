package workload

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/workload/podspec"
)

// A builtinKind says where one of Kubernetes' own workloads holds its pod spec and its number of pods.
// These few are not in the catalogue, so that a run which meets no custom resource parses no table.
type builtinKind struct {
	spec, replicas string
	daemon         bool
}

// builtinGroups have held the built-in workloads. A document without an apiVersion is in the first.
var builtinGroups = []string{"", "apps", "extensions", "batch"}

func builtinKindOf(t source.Type) (kind builtinKind, ok bool) {
	switch t.Kind {
	case "Pod":
		kind = builtinKind{spec: "spec"}
	case "Deployment", "StatefulSet", "ReplicaSet", "ReplicationController":
		kind = builtinKind{spec: "spec.template.spec", replicas: "spec.replicas"}
	case "DaemonSet":
		kind = builtinKind{spec: "spec.template.spec", daemon: true}
	case "Job":
		kind = builtinKind{spec: "spec.template.spec", replicas: "spec.parallelism"}
	case "CronJob":
		kind = builtinKind{spec: "spec.jobTemplate.spec.template.spec", replicas: "spec.jobTemplate.spec.parallelism"}
	default:
		return kind, false
	}
	return kind, slices.Contains(builtinGroups, t.Group())
}

func (r *Reader) readBuiltin(d source.Document, kind builtinKind, into *Objects) {
	spec := d.Root.Follow(kind.spec)
	if isFragment(d, spec) {
		if d.APIVersion != "" { // without one it is a values file that has a key named kind
			into.Skip(d.Root.At.File, d.Kind+" "+nameOf(d)+" has no complete container: it is taken for a patch")
		}
		return
	}
	if isOver(d) {
		const reason = "finished pods and superseded ReplicaSets run nowhere"
		into.skipOnce(d.Root.At.File, reason)
		into.Inactive = append(into.Inactive, model.Related{Location: d.Root.At, Message: reason})
		return
	}
	p := podspec.Pod{Workload: newWorkload(d, ""), Strictness: podspec.Native, Cache: &r.requests}
	switch {
	case kind.daemon:
		p.Daemon, p.Optional = true, isImagePuller(p.Name)
	case kind.replicas == "":
		p.Replicas = 1
	default:
		p.Replicas = count(d.Root.Follow(kind.replicas), 1)
	}
	p.Idle = isIdle(d.Root.Get("spec"))
	podMetadata := d.Root.Follow(strings.TrimSuffix(kind.spec, "spec") + "metadata")
	p.PodLabels = podspec.LabelsOf(podMetadata.Follow("labels"))
	p.ReadAnnotations(d.Root.Get("metadata"), podMetadata)
	p.CheckLevels(d.Root, kind.spec)
	p.Read(spec)
	p.ReadClaimTemplates(d.Root.Get("spec"))
	p.ReadStrategy(d.Root.Get("spec"))
	readLive(p.Workload, d)
	into.add(&p)
}

// isIdle reports whether a controller's spec asks for no pod. Kueue resumes a suspended Job, so only a CronJob's counts.
func isIdle(spec *source.Node) bool {
	replicas, stated := spec.Get("replicas").Int()
	return stated && replicas == 0 || spec.Get("suspend").True() && spec.Get("jobTemplate") != nil
}

// isFragment reports whether a document lacks what every whole object of its kind has.
func isFragment(d source.Document, spec *source.Node) bool {
	containers := spec.Get("containers")
	if spec.Unsettled() || containers.Unsettled() {
		return false
	}
	if len(containers.Items()) == 0 {
		return true
	}
	needsSelector := d.APIVersion == "apps/v1" && d.Root.Get("spec", "selector") == nil
	return needsSelector && !slices.ContainsFunc(containers.Items(), func(c *source.Node) bool {
		return c.Get("image") != nil || c.Unsettled()
	})
}
