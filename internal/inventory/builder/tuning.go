package builder

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// tuning is what makes a pool's nodes offer something other than the catalogue's figures.
type tuning struct {
	ownReservation bool  // a setting replaces what the kubelet keeps back
	sharedGPUs     bool  // a setting lets a node advertise more GPUs than it has
	attachedGPUs   int64 // on each node, whatever its type
}

// These settings have many spellings, and stand in keys, kubelet flags, scripts and TOML. So they are found by their
// words: a false match only drops a limit, and a missed setting could raise a false alarm.
var (
	reservationWords = lazy.Regexp(`(?i)(kube|system)[-_]?reserved|eviction[-_]?hard`)
	maxPodsWords     = lazy.Regexp(`(?i)(?:max[-_]?pods(?:[-_]?per[-_]?node)?|pods[-_]?per[-_]?core)["']?[ =:]*["']?(\d*)`)
	sharingWords     = lazy.Regexp(`(?i)time[-_]?slicing|gpu[-_]?(sharing|partition|instance(_?profile)?$)|\bmps\b|\bmig[-_.]?(config|strategy|parted)` +
		`|device-plugin\.config|deviceSplitCount|kind: NodeOverlay`)
)

// AttachGPUs records how many GPUs a setting gives each node.
func (b *Pool) AttachGPUs(count int) { b.Inventory.tuned(&b.Pool).attachedGPUs = int64(count) }

// tuned gives the tuning of one pool, and for nil that of all.
func (r *Inventory) tuned(pool *model.Pool) *tuning {
	if r.tunings == nil {
		r.tunings = map[*model.Pool]*tuning{}
	}
	if r.tunings[pool] == nil {
		r.tunings[pool] = &tuning{}
	}
	return r.tunings[pool]
}

func (r *Inventory) tuningOf(pool *model.Pool) tuning {
	own, all := *r.tuned(pool), r.tuned(nil)
	own.ownReservation, own.sharedGPUs = own.ownReservation || all.ownReservation, own.sharedGPUs || all.sharedGPUs
	return own
}

// FindTuning looks for settings that change what nodes offer. Call it once the pools are declared. A setting inside
// a pool's declaration is that pool's; one elsewhere, as in a node class or a launch template, counts for all.
func (r *Inventory) FindTuning(docs []source.Document) {
	r.maxPods = math.MaxInt64
	declaredAt := map[model.Location][]*model.Pool{}
	for _, d := range r.Declared {
		declaredAt[d.At] = append(declaredAt[d.At], d.Pool)
	}
	var visit func(n *source.Node, owners []*model.Pool)
	visit = func(n *source.Node, owners []*model.Pool) {
		if n.Is(source.Map) {
			if pools := declaredAt[source.First(n.Get("name"), n.Get("metadata", "name"), n).At]; pools != nil {
				owners = pools
			}
		}
		if !n.Empty() && !n.False() {
			r.noteTuning(n.Key, n.Text(), owners)
		}
		for _, child := range n.Children {
			visit(child, owners)
		}
	}
	for _, doc := range docs {
		if doc.Kind != "Node" {
			visit(doc.Root, []*model.Pool{nil})
		}
	}
}

func (r *Inventory) noteTuning(key, value string, owners []*model.Pool) {
	text := key + "=" + value
	lower := strings.ToLower(text)
	// Nearly every field is rejected here, which spares most runs from compiling the patterns.
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	reserves := mentions("reserved", "eviction") && reservationWords().MatchString(text)
	shares := mentions("gpu", "nvidia", "slicing") && (sharingWords().MatchString(key) || sharingWords().MatchString(value))
	for _, pool := range owners {
		t := r.tuned(pool)
		t.ownReservation, t.sharedGPUs = t.ownReservation || reserves, t.sharedGPUs || shares
	}
	if !mentions("pods") {
		return
	}
	// A cluster's default for its pools can stand in the declaration of one of them, so the lowest limit counts for all.
	for _, match := range maxPodsWords().FindAllStringSubmatch(text, -1) {
		pods, _ := strconv.ParseInt(match[1], 10, 64) // 0 if it is not known
		r.maxPods = min(r.maxPods, pods)
	}
}

// SharesGPUs reports whether a file or a release's values set up NVIDIA's device plugin to share GPUs.
func SharesGPUs(text string) bool {
	return strings.Contains(text, "vidia") && // quicker than the next, as it starts with a rare letter
		strings.Contains(text, "nvidia") && sharingWords().MatchString(text)
}

// WithSharedGPUs gives copies of the pools in which a node may advertise any number of GPUs, if it has one.
func WithSharedGPUs(pools []*model.Pool) []*model.Pool {
	copies := make([]*model.Pool, len(pools))
	for i, pool := range pools {
		copies[i] = new(*pool)
		copies[i].Shapes = slices.Clone(pool.Shapes)
		for s := range copies[i].Shapes {
			if shape := &copies[i].Shapes[s]; shape.Machines != nil {
				shape.Machines = new(*shape.Machines)
				shape.Machines.SharedGPUs = true
			}
		}
	}
	return copies
}
