package workload

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// controllerOf gives the owner reference of an object that another one made and manages.
func controllerOf(d source.Document) *source.Node {
	for _, owner := range d.Root.Get("metadata", "ownerReferences").Items() {
		if owner.Get("controller").True() {
			return owner
		}
	}
	return nil
}

// isOver reports whether an object from a live cluster will run no more.
func isOver(d source.Document) bool {
	switch d.Kind {
	case "Pod":
		phase := d.Root.Get("status", "phase").Text()
		return phase == "Succeeded" || phase == "Failed"
	case "ReplicaSet", "ReplicationController":
		return controllerOf(d) != nil && d.Root.Get("spec", "replicas").Text() == "0"
	}
	return false
}

// readLive tells what a cluster wrote into an object from what its author did.
func readLive(w *model.Workload, d source.Document) {
	if d.Kind != "Pod" && d.Kind != "ReplicaSet" && d.Kind != "ReplicationController" && d.Kind != "Job" {
		return
	}
	owner := controllerOf(d)
	kind, name := owner.Get("kind").Text(), owner.Get("name").Text()
	if owner != nil {
		w.Controllers = []string{kind + "/" + w.Namespace + "/" + name}
		if deployment, ok := strings.CutSuffix(name, "-"+w.Labels.Get("pod-template-hash")); ok && kind == "ReplicaSet" {
			w.Controllers = append(w.Controllers, "Deployment/"+w.Namespace+"/"+deployment)
		}
	}
	metadata := d.Root.Get("metadata")
	mirror := metadata.Get("annotations", "kubernetes.io/config.mirror")
	if d.Kind != "Pod" || source.First(metadata.Get("uid"), d.Root.Get("status", "phase"), owner, mirror) == nil {
		return
	}
	w.Admitted = true
	if mirror != nil || kind == "Node" {
		// A kubelet runs its static pods whatever the taints.
		w.Daemon = true
		w.Tolerations = append(w.Tolerations, model.Toleration{Operator: model.Exists, Origin: model.Origin{At: source.First(mirror, owner).At}})
		return
	}
	w.Daemon = kind == "DaemonSet"
	w.NodeName, w.NodeNameAt = "", model.Location{} // the scheduler's choice
}

// WithoutOwned leaves out the pods, ReplicaSets and Jobs whose controller is judged in their place. It does not change the slice.
func WithoutOwned(all []*model.Workload) []*model.Workload {
	if !slices.ContainsFunc(all, func(w *model.Workload) bool { return w.Controllers != nil }) {
		return all
	}
	present := map[string]bool{}
	for _, w := range all {
		present[strings.TrimSuffix(w.ID, "#"+w.Part)] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(w *model.Workload) bool {
		return !slices.Contains(w.Controllers, w.ID) && slices.ContainsFunc(w.Controllers, func(id string) bool { return present[id] })
	})
}
