package model

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Workload is one pod template.
type Workload struct {
	// ID is Kind/namespace/name, then #part and @origin where they are needed to tell workloads apart.
	ID                          string
	Kind, Namespace, Name, Part string
	Origin                      string   // the file, overlay or release that gave it
	At                          Location // the object's name
	Labels, PodLabels           Labels   // the object's, and its pods'
	Replicas                    int      // 0 where not known
	Daemon                      bool     // runs one pod on each node that it selects
	FromValues                  bool     // a block of values for a chart that is not on disk
	// Rejected is set if the API server refuses it, so that it runs nowhere.
	Rejected bool
	// Idle is set if it is scaled to zero or suspended, and so is in no other pod's way.
	Idle bool
	// Optional marks a daemon that a node can do without, such as one that only pulls images ahead of time.
	Optional bool
	// Admitted marks a pod from a live cluster, which has been through admission already.
	Admitted bool
	// Unplaced is set if the files do not say which of several clusters it is for.
	Unplaced bool
	// Routes are the ways in which it reaches a cluster.
	Routes []Route
	// Assumptions are guesses on which its placement rests, each as a clause: "its values are taken to be for charts/hub".
	Assumptions []string
	// Release is set if it was rendered from a chart that the repository only names.
	Release *Release
	// Blocks are the ids of the blocks of values that a catalogue row read for it. Without that row, each is a workload.
	Blocks []string
	// Upstream is set if its chart or its Kustomize base comes from elsewhere.
	Upstream *Upstream
	Scheduling
	Neighbourly
	Mutable
	// Problems are the invalid-scheduling and ignored-field findings about it.
	Problems []Finding
	// TolerationsAdvice says how to give it tolerations, if an application takes them in a setting of its own.
	TolerationsAdvice string

	// Controllers are the ids of the object that manages it in a live cluster, and of the Deployment behind that.
	Controllers []string
	// Overhead is spec.overhead, which Requests includes.
	Overhead   Resources
	OverheadAt Location
	// ClaimTemplates are a StatefulSet's volumeClaimTemplates, and FirstOrdinal is that of its first replica.
	ClaimTemplates []Claim
	FirstOrdinal   int
}

// Release ties a workload to the release of a chart from elsewhere, which the user can change only through values.
type Release struct {
	// ID is the id of the release's values while the chart is not at hand: "HelmRelease/ops/logs".
	ID string
	// Parts are the blocks of those values that the workload's scheduling fields come from, as they stand after the "#"
	// of an id. The top block is "".
	Parts []string
	// FixedTolerations and FixedSelector are set if no value reaches the workload's tolerations, or its selector and affinity.
	FixedTolerations, FixedSelector bool
}

// Delivered reports whether some tool is known to deliver it, as against its just lying among the files.
func (w *Workload) Delivered() bool {
	return slices.ContainsFunc(w.Routes, func(route Route) bool { return route.Tool != "" })
}

// OriginOrFile gives the path that tells it from its namesakes, as it stands after the "@" of an id.
func (w *Workload) OriginOrFile() string { return cmp.Or(w.Origin, w.At.File) }

// WithoutOrigin gives a workload's id or a pool's name without the "@path" that tells namesakes apart.
func WithoutOrigin(name string) string {
	plain, _, _ := strings.Cut(name, "@")
	return plain
}

// Scheduling is what decides where a pod can run.
type Scheduling struct {
	SpecAt      Location      // the key of the mapping that holds these fields
	Selector    []Requirement // nodeSelector, as In requirements with one value
	Affinities  []Affinity    // required: the pod's own, and one for each bound volume
	Preferred   []Term
	Tolerations []Toleration
	Spreads     []Spread
	SpreadKeys  []Requirement // a node must have the topologyKey of each constraint with DoNotSchedule
	NodeName    string
	NodeNameAt  Location
	Requests    Resources // of the whole pod; a limit of 0 gives a request of 0
	RequestsAt  Location
	OS          string // spec.os.name
	HostNetwork bool

	// DeviceClaim is the place of spec.resourceClaims, which ties the pod to the nodes that have such devices.
	DeviceClaim Location

	RuntimeClass   string
	RuntimeClassAt Location
	Claims         []Mount

	// UnknownTolerations and UnknownSelector are set if the pod may have more than is listed.
	UnknownTolerations, UnknownSelector bool
}

// Requirements gives those of the selector and of every required term.
func (s *Scheduling) Requirements() iter.Seq[*Requirement] {
	return func(yield func(*Requirement) bool) {
		all := func(requirements []Requirement) bool {
			for i := range requirements {
				if !yield(&requirements[i]) {
					return false
				}
			}
			return true
		}
		more := all(s.Selector)
		for _, affinity := range s.Affinities {
			for _, term := range affinity.Terms {
				more = more && all(term.Requirements)
			}
		}
	}
}

// Origin says where a scheduling field was written.
type Origin struct {
	At Location
	// Via names what adds the field to the pod, such as `RuntimeClass "gvisor"`. It is empty for the pod's own.
	Via string
	// InTemplate is set if that adds the field to the controller's template, and not to each pod.
	InTemplate bool
	// Default marks what an application gives its pods by itself. It counts in verdicts, but is not the user's wish.
	Default bool
}

// Operator is that of a toleration or of a requirement.
type Operator string

// The operators, as Kubernetes spells them.
const (
	Equal        Operator = "Equal"
	Exists       Operator = "Exists"
	DoesNotExist Operator = "DoesNotExist"
	In           Operator = "In"
	NotIn        Operator = "NotIn"
	Gt           Operator = "Gt"
	Lt           Operator = "Lt"
)

// Requirement is one condition on a node's label.
type Requirement struct {
	Key      string
	Operator Operator
	Values   []string
	Field    bool // from matchFields: about the node's name
	Unknown  bool // holds a placeholder
	Origin
}

// String gives the requirement in the syntax of kubectl's --selector.
func (r Requirement) String() string {
	values := strings.Join(r.Values, ", ")
	switch {
	case r.Operator == Exists:
		return r.Key
	case r.Operator == DoesNotExist:
		return "!" + r.Key
	case r.Operator == In && len(r.Values) == 1:
		return r.Key + "=" + values
	case r.Operator == NotIn && len(r.Values) == 1:
		return r.Key + "!=" + values
	case r.Operator == Gt:
		return r.Key + ">" + values
	case r.Operator == Lt:
		return r.Key + "<" + values
	default:
		return fmt.Sprintf("%s %s (%s)", r.Key, strings.ToLower(string(r.Operator)), values)
	}
}

// Term matches the nodes that meet all of its requirements. An empty one matches none.
type Term struct {
	Requirements []Requirement
	At           Location
}

// Affinity matches the nodes that match any of its terms.
type Affinity struct {
	Terms []Term
	Origin
}

// Spread is a hard limit on how a workload's own replicas share a topology's domains.
type Spread struct {
	TopologyKey string
	// AntiAffinity allows one replica in each domain. Otherwise the fields below
	// are those of a topology spread constraint with DoNotSchedule.
	AntiAffinity   bool
	PerRevision    bool // matchLabelKeys lets the pods of a new revision stand beside the old
	MaxSkew        int
	MinDomains     int
	HonorTaints    bool
	IgnoreAffinity bool
	At             Location
}
