// Package placement decides on which pools a workload can run, and why. It is pure.
package placement

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/placelint/placelint/internal/model"
)

// Group is those shapes of a pool that have the same taints. Nearly every pool is one group.
type Group struct {
	Pool *model.Pool
	// Index is the pool's place among the cluster's.
	Index         int
	Shapes        []*model.Shape
	Taints        []model.Taint
	UnknownTaints bool

	platform   model.Platform
	mayBeEmpty bool
}

// Cluster judges workloads against a set of pools. It is safe for concurrent use.
type Cluster struct {
	Groups []*Group
	byPool map[*model.Pool][]*Group
	// profiles are the pools that are Fargate profiles.
	profiles []*model.Pool
	// resourceTolerations overrides whether ExtendedResourceToleration is on.
	resourceTolerations *bool

	shapeCount  int
	columns     sync.Map // by columnKey
	columnCount atomic.Int64
}

// NewCluster prepares the pools. A nil resourceTolerations leaves the admission
// plugin ExtendedResourceToleration to each pool's platform.
func NewCluster(pools []*model.Pool, resourceTolerations *bool) *Cluster {
	c := &Cluster{byPool: map[*model.Pool][]*Group{}, resourceTolerations: resourceTolerations}
	shared := sharedPlatform(pools)
	for index, pool := range pools {
		byTaints, first := map[string]*Group{}, len(c.Groups)
		for i := range pool.Shapes {
			shape := &pool.Shapes[i]
			key := taintKey(shape)
			if byTaints[key] == nil {
				group := &Group{Pool: pool, Index: index, Taints: shape.Taints, UnknownTaints: shape.UnknownTaints, platform: pool.Platform}
				group.mayBeEmpty = pool.MayBeEmpty()
				if group.platform == model.Bare {
					group.platform = shared
				}
				byTaints[key], c.Groups = group, append(c.Groups, group)
			}
			byTaints[key].Shapes = append(byTaints[key].Shapes, shape)
		}
		c.byPool[pool], c.shapeCount = c.Groups[first:], c.shapeCount+len(pool.Shapes)
		if pool.Fargate != nil {
			c.profiles = append(c.profiles, pool)
		}
	}
	return c
}

func taintKey(shape *model.Shape) string {
	var key strings.Builder
	for _, taint := range shape.Taints {
		fmt.Fprint(&key, taint, taint.Unsure)
	}
	fmt.Fprint(&key, shape.UnknownTaints)
	return key.String()
}

// Outcome is how a workload fares in one group.
type Outcome struct {
	*Group
	// Shape is the one that comes closest to taking the pod.
	Shape *model.Shape
	// Stuck is a shape for which a DaemonSet surely gets a pod that cannot start.
	Stuck *model.Shape
	// Verdict joins the three below.
	Verdict model.Verdict
	// Selected covers the selector, required affinity and nodeName; Fits, the requests on a selected shape.
	Selected, Fits, Tolerated model.Verdict
	// LeftByProfile is set if the group is a Fargate profile whose nodes would suit the pod, but which does not select it.
	LeftByProfile bool
	// selectedByItself is Selected as it would be with no Fargate profile.
	selectedByItself model.Verdict
}

// Place gives the workload's outcome in each group.
func (c *Cluster) Place(w *model.Workload) []Outcome { return c.PlaceInto(nil, w) }

// PlaceInto is Place, and uses the memory of earlier outcomes if it is large enough.
func (c *Cluster) PlaceInto(outcomes []Outcome, w *model.Workload) []Outcome {
	selection := newSelection(w, true)
	var controllers *selector // the DaemonSet controller sees nothing that admission adds
	if w.Daemon {
		controllers = newSelection(w, false)
	}
	requests, byLabels := sortedRequests(w.Requests), c.matchLabels(selection)
	outcomes = slices.Grow(outcomes[:0], len(c.Groups))[:len(c.Groups)]
	for i, group := range c.Groups {
		o := Outcome{Group: group, Shape: group.Shapes[0], Selected: model.No, Fits: model.No, Tolerated: c.tolerated(w, group)}
		selection := selection
		if group.Pool.Separates {
			selection = newSelection(withoutSeparation(w), true)
		}
		for k, shape := range group.Shapes {
			selected := byLabels[k]
			if group.Pool.Separates || !selection.isSettledBy(selected, shape) {
				selected = selection.matches(shape)
			}
			fits := selected
			if selected != model.No {
				fits = min(selected, selection.fits(requests, shape))
			}
			if fits > o.Fits || fits == o.Fits && selected > o.Selected {
				o.Shape = shape
			}
			o.Selected, o.Fits = max(o.Selected, selected), max(o.Fits, fits)
			if w.Daemon && fits == model.No && o.Tolerated == model.Yes && controllers.matches(shape) == model.Yes {
				o.Stuck = shape
			}
			if fits == model.Yes && !w.Daemon {
				break
			}
		}
		if group.mayBeEmpty {
			o.Fits, o.Stuck = min(o.Fits, model.Unknown), nil
		}
		if o.Verdict = min(o.Fits, o.Tolerated); w.Rejected {
			o.Verdict = model.No
		}
		o.selectedByItself = o.Selected
		outcomes[i], byLabels = o, byLabels[len(group.Shapes):]
	}
	c.applyProfiles(w, outcomes)
	return outcomes
}

// Verdicts gives the verdict for each pool: that of its best group.
func (c *Cluster) Verdicts(outcomes []Outcome) []model.Verdict {
	verdicts := make([]model.Verdict, len(c.byPool))
	for i := range verdicts {
		verdicts[i] = model.No
	}
	for _, o := range outcomes {
		verdicts[o.Index] = max(verdicts[o.Index], o.Verdict)
	}
	return verdicts
}
