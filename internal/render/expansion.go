package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/render/gitops"
	"github.com/placelint/placelint/internal/render/helm"
	"github.com/placelint/placelint/internal/source"
)

// These limits stop declarations that keep making new ones, such as a Flux variable that grows at each delivery.
const (
	maxRounds = 40
	maxUnits  = 200_000
)

// A unit is one set of objects in a cluster: those of a plain file, a Kustomize build or a Helm release.
type unit struct {
	delivery  gitops.Delivery
	key       deliveryKey
	named     bool  // the user named its chart
	root      *root // the one that leads to it
	*rendered       // nil until it is built

	// read adds the declarations that are not objects, such as a helmfile's.
	read func(*gitops.Reader)
	plan gitops.Plan
	// children are the units that its declarations deliver. They are valid once linked is set, and for as long as the
	// ConfigMaps and sources in lookups are the ones that those references lead to.
	children []child
	linked   bool
	lookups  []lookup
	// seenBy is the last walk that met it.
	seenBy *walk
}

// child is a unit, and what the declaration that delivers it says about the cluster.
type child struct {
	*unit
	via model.Route
	// withheld is set if its objects are not to be judged by this way, though they are known to belong here.
	withheld bool
}

// An expansion is the work of Expand for one cluster. It starts from the roots, renders them, reads the declarations
// among their objects (a HelmRelease, an Application), and renders what those deliver in turn.
type expansion struct {
	*Renderer
	Input
	checkout *gitops.Checkout
	charts   *helm.Renderer

	roots []*root
	// rootsNamed finds the roots by their names, and rootsUsed holds those among the files of a render.
	rootsNamed map[string][]*root
	rootsUsed  map[*rendered][]*root
	renders    map[deliveryKey]*rendered // those of the delivered units, by key
	// counted are the roots that count, and live is all that they lead to.
	counted []*root
	live    []*unit
	// plainConfigMaps reads the walk's files at the first need.
	plainConfigMaps func() []source.Document
	// switchedOff has the kustomization in which a file or an overlay is commented out, by the name of its root.
	switchedOff map[string]string
	remarks     model.Remarks
	missing     []error
}

// renderAll builds units and follows their declarations until nothing is left to do.
func (e *expansion) renderAll(ctx context.Context) error {
	e.choose()
	for round := 0; ; round++ {
		relinked, err := e.link(ctx)
		if err != nil {
			return err
		}
		if relinked {
			e.choose()
		}
		pending := e.pending()
		if len(pending) == 0 && !relinked {
			return nil
		}
		if round >= maxRounds || len(e.renders) > maxUnits {
			e.remarks.Unreadable(e.blame(), fmt.Errorf("its deliveries go on for more than %d rounds, or number more than %d", maxRounds, maxUnits))
			return nil
		}
		if len(pending) > 0 {
			if err := e.renderUnits(ctx, pending); err != nil {
				return err
			}
			e.choose()
		}
	}
}

// blame gives the file of a declaration that was being followed when a limit was passed.
func (e *expansion) blame() string {
	for _, u := range slices.Backward(e.live) {
		if len(u.children) > 0 && u.children[0].via.At.File != "" {
			return u.children[0].via.At.File
		}
	}
	return e.repository
}

// renderUnits renders some units side by side. Those that several roots deliver alike are rendered once.
func (e *expansion) renderUnits(ctx context.Context, units []*unit) error {
	var distinct []*unit
	taken := map[deliveryKey]bool{}
	for _, u := range units {
		if u.named || !taken[u.key] {
			distinct, taken[u.key] = append(distinct, u), !u.named
		}
	}
	// Only the last few charts stay loaded and parsed, so the releases of one chart go together.
	slices.SortStableFunc(distinct, func(a, b *unit) int { return cmp.Compare(a.chart(), b.chart()) })
	err := parallel.Each(ctx, len(distinct), func(i int) error {
		distinct[i].rendered = e.render(ctx, distinct[i])
		return nil
	})
	for _, u := range units { // the first with a key is among the distinct ones
		if !u.named {
			u.rendered = cmp.Or(u.rendered, e.renders[u.key])
			e.renders[u.key] = u.rendered
		}
	}
	return err
}

// pending gives the units to render next. Folders come first, as they may patch a release or hold its values.
// Charts with only their defaults come last, as they are not needed if some release turns out to name them.
func (e *expansion) pending() []*unit {
	var folders, releases, defaults []*unit
	for _, u := range e.live {
		switch rel := u.delivery.Release; {
		case u.rendered != nil:
		case rel == nil:
			folders = append(folders, u)
		case rel.Kind != "":
			releases = append(releases, u)
		default:
			defaults = append(defaults, u)
		}
	}
	for _, units := range [][]*unit{folders, releases} {
		if len(units) > 0 {
			return units
		}
	}
	return defaults
}

// link reads the declarations of the live units that are new or stale, and reports whether there were any.
func (e *expansion) link(ctx context.Context) (bool, error) {
	index := e.newIndex()
	stale := slices.DeleteFunc(slices.Clone(e.live), func(u *unit) bool { return u.rendered == nil || u.linked && index.stillHolds(u) })
	plans, delivered := make([]gitops.Plan, len(stale)), make([][]*unit, len(stale))
	err := parallel.Each(ctx, len(stale), func(i int) error {
		plans[i] = e.readDeclarations(stale[i], index)
		delivered[i] = lists.Map(plans[i].Deliveries, e.newUnit)
		return nil
	})
	if err != nil {
		return false, err
	}
	for i, u := range stale {
		u.linked, u.plan, u.children = true, plans[i], nil
		for _, made := range delivered[i] {
			u.children = append(u.children, child{e.deliver(u.root, made), made.delivery.Via, made.delivery.Withheld || u.failed})
		}
	}
	return len(stale) > 0, nil
}

// readDeclarations changes only the unit's lookups, so it can run for many units at once.
func (e *expansion) readDeclarations(u *unit, index *index) gitops.Plan {
	u.lookups = nil
	reader := &gitops.Reader{Checkout: e.checkout, Lookup: index.lookupFor(u)}
	if rel := u.delivery.Release; rel != nil && !u.named {
		reader.UnnamedChart = rel.Chart
	}
	if u.read != nil {
		u.read(reader)
	}
	for _, d := range u.declarations {
		reader.Read(u.own(d))
	}
	for _, chart := range u.helmCharts {
		reader.HelmChart(chart, u.delivery)
	}
	return reader.Plan
}

// deliver gives the unit that stands for a new one in a root. Each root has its own, as the same declaration can lead to different
// ConfigMaps in different clusters.
func (e *expansion) deliver(r *root, u *unit) *unit {
	if r.delivered[u.key] == nil {
		u.root, u.rendered = r, e.renders[u.key]
		r.delivered[u.key] = u
	}
	return r.delivered[u.key]
}

func (e *expansion) newUnit(delivery gitops.Delivery) *unit {
	if rel := delivery.Release; rel != nil && rel.KubeVersion == "" {
		rel.KubeVersion = e.Defaults.KubeVersion
	}
	return &unit{delivery: delivery, key: keyOf(delivery)}
}

func (u *unit) isRoot() bool { return u.root.unit == u }

// chart gives the path of the chart on disk that a unit installs, or "".
func (u *unit) chart() string {
	if rel := u.delivery.Release; rel != nil {
		return rel.Chart
	}
	return ""
}

// own gives a document with the unit's origin. Releases that differ only in their origin share one render.
func (u *unit) own(d source.Document) source.Document {
	if rel := u.delivery.Release; rel != nil {
		d.Origin = rel.Origin
	}
	return d
}

// uses gives the files and charts that a unit consumes, as far as is known yet.
func (u *unit) uses() []string {
	if u.rendered == nil {
		return u.declaredUses()
	}
	return slices.Concat(u.declaredUses(), u.files)
}

// declaredUses gives those of a unit's uses that are known without its render: its chart, and what its declarations read.
func (u *unit) declaredUses() []string {
	if chart := u.chart(); chart != "" {
		return append([]string{chart}, u.plan.Used...)
	}
	return u.plan.Used
}

// A walk gathers units, each once. Only one may be under way at a time.
type walk struct{ units []*unit }

// reach adds a unit and all that it delivers, directly or not.
func (w *walk) reach(u *unit) {
	if u.seenBy != w {
		u.seenBy, w.units = w, append(w.units, u)
		for _, child := range u.children {
			w.reach(child.unit)
		}
	}
}
