package model

// Mutable is what a cluster's mutating policies can test a workload for, beyond its labels and scheduling fields,
// and what they did to it.
type Mutable struct {
	// Annotations are the object's, and PodAnnotations its pods'. Only built-in kinds have them.
	Annotations, PodAnnotations Labels
	// HasPodAffinity is set if `affinity` holds podAffinity or podAntiAffinity, required or not.
	HasPodAffinity bool
	Mutations      []Mutation
}

// A Mutation is something that a policy does to a pod and that the pod's fields do not show afterwards. Either it
// removes a field of the pod's own, or the files do not settle what it does.
type Mutation struct {
	Origin
	Text string // as a predicate: "removes the toleration {key: db}"
	Sure bool
	// Removed is set if it surely removes a toleration.
	Removed *Toleration
}

// AddedToPod reports whether a field reaches a pod only once the pod is created. The DaemonSet controller has picked
// the pod's node by then.
func (o Origin) AddedToPod() bool { return o.Via != "" && !o.InTemplate }
