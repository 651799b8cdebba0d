package facts

import (
	"cmp"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
)

// Cluster holds the facts that are the same for every workload. It is safe for concurrent use.
type Cluster struct {
	nodes        *placement.Cluster
	groups       []*placement.Group
	known        config.WellKnown
	reservations reservations
	agents       agents
	shared       []any

	fact   *ClusterSummary
	pools  map[*placement.Group]*Pool
	taints map[*model.Taint]*Taint
	// taintKeys has each key of those once.
	taintKeys []string
	// blockedByAllTaints holds one Block for each group, shared by the many workloads that tolerate none of its taints.
	blockedByAllTaints map[*placement.Group]*Block
	// room holds the requests that fit everywhere.
	room    placement.SureRoom
	pins    sync.Map
	reaches sync.Map // by signature
}

// NewCluster gathers the facts about a cluster's pools.
func NewCluster(name string, setup Setup) *Cluster {
	c := &Cluster{
		nodes:              setup.Nodes(),
		known:              setup.WellKnown,
		agents:             newAgents(setup.Agents),
		reservations:       newReservations(setup.Dedicated, setup.Pools),
		fact:               &ClusterSummary{Name: name, Complete: setup.Complete, Closed: setup.Closed},
		pools:              map[*placement.Group]*Pool{},
		taints:             map[*model.Taint]*Taint{},
		blockedByAllTaints: map[*placement.Group]*Block{},
	}
	c.groups = c.nodes.Groups
	c.room = c.nodes.SureRoom()
	for _, group := range c.groups {
		c.addGroup(group)
	}
	slices.Sort(c.taintKeys)
	c.taintKeys, c.shared = slices.Compact(c.taintKeys), append(c.shared, c.fact)
	return c
}

// Shared gives pointers to the facts that many inputs hold, so that a caller can convert each only once.
// A fact comes after those that it points to.
func (c *Cluster) Shared() []any { return c.shared }

// Pools gives a fact for each group of a pool's nodes that have the same taints. Nearly every pool is one group.
func (c *Cluster) Pools() []*Pool { return c.fact.Pools }

// PoolInput gives what rules see of the one of Pools that has an index.
func (c *Cluster) PoolInput(index int, usage *Usage) *Input {
	return &Input{Cluster: c.fact, Pool: c.fact.Pools[index], Usage: usage}
}

func (c *Cluster) addGroup(group *placement.Group) {
	pool := &Pool{Name: group.Pool.Name, At: group.Pool.At, UnknownTaints: group.UnknownTaints, Labels: labelValues(group.Shapes)}
	blocked := &Block{Pool: pool, Selected: true}
	for i := range group.Taints {
		taint := &group.Taints[i]
		fact := &Taint{
			Key: taint.Key, Value: taint.Value, Effect: taint.Effect, Text: taint.String(), At: cmp.Or(taint.At, pool.At),
			Toleration: tolerationFor(*taint).String(), OptIn: c.known.IsOptIn(*taint), Sure: !taint.Unsure,
		}
		c.taints[taint], pool.Taints = fact, append(pool.Taints, fact)
		c.taintKeys, c.shared = append(c.taintKeys, taint.Key), append(c.shared, fact)
		if taint.Hard() && !taint.Unsure {
			pool.Fenced, blocked.Taints = true, append(blocked.Taints, fact)
			pool.System = pool.System || c.known.IsSystem(*taint)
		}
	}
	if entries := c.reservations.byPool[group.Pool]; len(entries) > 0 {
		pool.ReservedAt = &c.reservations.entries[entries[0]].At
	}
	if !slices.ContainsFunc(group.Shapes, func(shape *model.Shape) bool { return shape.GPU != model.Yes }) {
		pool.GPUAt = new(cmp.Or(group.Shapes[0].GPUAt, pool.At))
	}
	pool.Accelerators = acceleratorsOn(group, pool.Labels)
	pool.Whole = len(group.Shapes) == len(group.Pool.Shapes)
	pool.OS = sharedValue(group.Shapes, placement.OSLabel)
	pool.Serverless, pool.MayBeEmpty = isServerless(group.Shapes), group.Pool.MayBeEmpty()
	c.pools[group], c.blockedByAllTaints[group], c.fact.Pools = pool, blocked, append(c.fact.Pools, pool)
	c.fact.HasWindows = c.fact.HasWindows || pool.OS == "windows"
	c.shared = append(c.shared, pool, blocked)
}

func tolerationFor(taint model.Taint) model.Toleration {
	if taint.UnknownValue {
		taint.Value = ""
	}
	return taint.Toleration()
}

func isServerless(shapes []*model.Shape) bool {
	for key, value := range catalog.WellKnown().ServerlessLabels {
		if sharedValue(shapes, key) == value {
			return true
		}
	}
	return false
}

// sharedValue gives the value that all nodes have for a label, or "".
func sharedValue(shapes []*model.Shape, key string) string {
	first, _ := shapes[0].Domain(key).Single()
	for _, shape := range shapes[1:] {
		if value, _ := shape.Domain(key).Single(); value != first {
			return ""
		}
	}
	return first
}

// labelValues lists the values of each label whose values are known.
func labelValues(shapes []*model.Shape) map[string][]string {
	labels := map[string][]string{}
	for _, shape := range shapes {
		for key, label := range shape.Labels {
			if !label.Open && !label.Unsure && len(label.Values) > 0 {
				labels[key] = append(labels[key], label.Values...)
			}
		}
	}
	for key, values := range labels {
		slices.Sort(values)
		labels[key] = slices.Clip(slices.Compact(values))
	}
	return labels
}
