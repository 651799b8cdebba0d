package coverage

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
	"github.com/placelint/placelint/internal/vfs"
)

// join gives each site its state. A site is inactive only on evidence; one that nothing accounts for is unread.
type join struct {
	*Survey
	used
	// These are needed only for a site that took part in no verdict, so they are built at first use.
	loaded        func() loadedWorkloads
	terraformGaps func() map[string]bool
}

// loadedWorkloads describes all workloads that were read, whether or not they were judged.
type loadedWorkloads struct {
	settings, specs marks
	names           map[[2]string]bool // kind and name
}

// Settle gives every site, ordered by location. The clusters are those that were judged.
func (s *Survey) Settle(clusters []*model.Cluster) []model.Site {
	j := s.newJoin(clusters)
	declared := map[string][]model.Site{} // the sites that readers report, by file
	declare := func(site model.Site) { declared[site.File] = append(declared[site.File], site) }
	for _, release := range s.releases.declared {
		declare(release.settled(j.settings))
	}
	for _, site := range j.poolSites {
		declare(site)
	}
	for _, places := range s.missing {
		for _, at := range places {
			declare(newSite(at, remoteBase.String(), &notFetched))
		}
	}
	for _, at := range s.outOfSight {
		if len(s.missing[at.File]) == 0 { // a folder that can be fetched has a site already
			declare(newSite(at, "delivered folder", &folderOutOfSight))
		}
	}
	files := slices.AppendSeq(slices.Collect(maps.Keys(s.sites)), maps.Keys(declared))
	slices.Sort(files)
	return slices.Concat(parallel.Map(slices.Compact(files), func(file string) []model.Site { return j.settle(file, declared[file]) })...)
}

// settle gives a file's sites in order: those that were declared, and those that the scan found.
func (j *join) settle(file string, declared []model.Site) []model.Site {
	found := j.sites[file]
	sites := slices.Grow(declared, len(found))
	for i := range found {
		if o := j.outcomeOf(file, &found[i]); o != nil {
			sites = append(sites, found[i].settled(file, o))
		}
	}
	// One line can declare a pool or a release for many clusters. It is one site, in its worst state.
	slices.SortFunc(sites, func(a, b model.Site) int {
		if order := a.Compare(b.Location); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.State, b.State), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.CompactFunc(sites, func(a, b model.Site) bool { return a.Location == b.Location && a.What == b.What })
}

func (s *Survey) newJoin(clusters []*model.Cluster) *join {
	for _, add := range s.postponed {
		add()
	}
	s.postponed = nil
	for _, m := range []marks{s.poolSettings, s.poolObjects, s.reported, s.releases.objects, s.releases.effective, s.releases.spent} {
		m.sort()
	}
	j := &join{Survey: s, used: usedBy(clusters, len(s.sites)), loaded: sync.OnceValue(s.describeLoaded)}
	j.terraformGaps = sync.OnceValue(j.findTerraformGaps)
	return j
}

func (s *Survey) describeLoaded() loadedWorkloads {
	l := loadedWorkloads{settings: marks{}, specs: marks{}, names: map[[2]string]bool{}}
	seen := map[*model.Workload]bool{}
	for _, workloads := range s.workloads {
		for _, w := range workloads {
			if !seen[w] {
				seen[w], l.names[[2]string{w.Kind, w.Name}] = true, true
				addSettingsOf(w, l.settings, &notInCluster)
				l.specs.add(w.SpecAt, noForm, &overridden)
			}
		}
	}
	l.settings.sort()
	l.specs.sort()
	return l
}

// outcomeOf gives nil for what turns out to be no site of its own.
func (j *join) outcomeOf(file string, site *Site) *outcome {
	if site.form.isDeclaration() {
		return j.ofDeclaration(file, site)
	}
	if o := cmp.Or(j.settings.of(file, site), j.specs.atParent(file, site)); o != nil {
		return o
	}
	o := j.ofUnused(file, site)
	// A reference adds nothing to the site that it refers to, unless it carries placement out of sight.
	passesOn := site.indirect && (o.state != model.Unread || site.onlyPassesOn(file) || j.inChart(file) && o != &inString)
	if site.doubtful || passesOn {
		return nil
	}
	return o
}

// ofUnused explains a setting that took part in no verdict.
func (j *join) ofUnused(file string, site *Site) *outcome {
	if o := cmp.Or(j.loaded().settings.of(file, site), j.ofPoolSetting(file, site)); o != nil {
		return o
	}
	if o := j.releases.effective.of(file, site); o != nil {
		if o == &valueOfMissingChart && site.holder > 0 {
			return &outcome{o.state, inString.reason, hintStrings}
		}
		return o
	}
	if site.switchedOff {
		return &switchedOff
	}
	if o := cmp.Or(j.switchedOff[file], j.releases.spent.of(file, site), j.ofChartFile(file), j.reported.ofObject(file, site)); o != nil {
		return o
	}
	if j.claimed[file] && j.isOverridden(file, site) {
		return &overridden
	}
	if j.troubles[file] == "" && j.readers.Admission(site.object.Type) {
		return &admitsNothing
	}
	if o := worst(j.computed.within(file, site.object.extent), site.form); o != nil && site.isArgument && strings.HasPrefix(site.object.Kind, "kubernetes_") {
		return o
	}
	if j.hasNoInstance(file, site) {
		return &notInstanced
	}
	if site.onlyPassesOn(file) {
		return j.ofTerraformValue(file)
	}
	return j.whyUnread(file, site)
}

// ofPoolSetting accounts for what a reader of pools saw and no pool keeps, such as a start-up taint.
func (j *join) ofPoolSetting(file string, site *Site) *outcome {
	given := j.poolSettings.of(file, site)
	if given == nil && !vfs.IsTerraformJSON(file) { // there the object is the whole file
		given = j.poolObjects.ofObject(file, site)
	}
	switch {
	case given == nil:
		return nil
	case site.object.Kind == "Node" && j.nodes[site.object.name] != nil:
		return j.nodes[site.object.name]
	case j.pools.ofObject(file, site) != nil:
		return j.pools.ofObject(file, site)
	case j.troubles[file] != "" && site.object.Kind != "Node":
		return &outcome{model.Unread, j.troubles[file], hintPools}
	default:
		return given
	}
}

// hasNoInstance reports whether a site is in a Terraform block that a reader knows, and that gave nothing, as with `count = 0`.
func (j *join) hasNoInstance(file string, site *Site) bool {
	o := site.object
	if syntaxOf(file) != hcl || j.troubles[file] != "" {
		return false
	}
	name, isObject := strings.CutPrefix(strings.TrimSuffix(o.Kind, "_v1"), "kubernetes_")
	makesPods := o.Kind == "helm_release" || isObject && slices.ContainsFunc(podKinds, func(kind string) bool { return endsLike(name, strings.ToLower(kind)) })
	return j.readers.Pools(o.Type) || makesPods && j.releases.objects.ofObject(file, site) == nil && j.loaded().specs.ofObject(file, site) == nil
}

// isOverridden reports whether a base or a patch belongs to an object that was built without this setting.
func (j *join) isOverridden(file string, site *Site) bool {
	name := [2]string{site.object.Kind, site.object.name}
	switch {
	case j.loaded().specs.atParent(file, site) != nil:
		return true
	case site.holder > 0:
		return false
	case j.releases.names[name] || j.releases.objects.ofObject(file, site) != nil:
		return true
	default:
		return slices.Contains(podKinds, site.object.Kind) && j.loaded().names[name] || j.readers.Pools(site.object.Type) && j.troubles[file] == ""
	}
}

// chartOf gives the innermost chart that holds a file, and the file's path in it.
func (j *join) chartOf(file string) (chart, inner string) {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if _, isChart := j.releases.charts[dir]; isChart {
			return dir, strings.TrimPrefix(file, dir+"/")
		}
		if dir == path.Dir(dir) {
			return "", ""
		}
	}
}

func (j *join) inChart(file string) bool { return j.ofChartFile(file) != nil }

// ofChartFile gives the outcome for the unused settings in a chart's own templates and defaults, and nil for other files.
func (j *join) ofChartFile(file string) *outcome {
	chart, inner := j.chartOf(file)
	switch top, _, _ := strings.Cut(inner, "/"); top {
	case "values.yaml", "templates", "charts", "files", "crds":
		return cmp.Or(j.releases.charts[chart], j.releases.worstChart)
	case "ci", "tests":
		return &chartFixture
	default:
		return nil
	}
}

// ofTerraformValue accounts for a variable or a local that reaches no pool and no pod. If a resource or a module beside
// it is not read, it may go there.
func (j *join) ofTerraformValue(file string) *outcome {
	if path.Ext(file) == ".tfvars" {
		return &unusedVariableFile
	}
	if j.terraformGaps()[path.Dir(file)] {
		return &lostInTerraform
	}
	return &overridden
}

// findTerraformGaps gives the folders in which Terraform was not read whole.
func (j *join) findTerraformGaps() map[string]bool {
	gaps := map[string]bool{}
	for file := range j.troubles {
		gaps[file], gaps[path.Dir(file)] = true, gaps[path.Dir(file)] || syntaxOf(file) == hcl
	}
	for file, sites := range j.sites {
		for i := 0; i < len(sites) && syntaxOf(file) == hcl; i++ {
			if !sites[i].onlyPassesOn(file) {
				o := j.outcomeOf(file, &sites[i])
				gaps[path.Dir(file)] = gaps[path.Dir(file)] || o != nil && o.state == model.Unread
			}
		}
	}
	return gaps
}

// ofDeclaration gives nil for a pool or a release that a reader took, because that has a site already.
func (j *join) ofDeclaration(file string, site *Site) *outcome {
	trouble := j.troubles[file]
	switch chart := j.ofChartFile(file); {
	case site.form == remoteBase:
		return j.ofRemoteBase(file, site)
	case site.form == workload && j.loaded().specs.ofObject(file, site) != nil, j.pools.ofObject(file, site) != nil:
		return nil
	case site.form == pool && chart != nil && chart.state == model.Unread && chart != &passedIntoString:
		return chart
	case chart != nil:
		return nil
	case site.form == release && (j.releases.objects.ofObject(file, site) != nil || j.releases.names[[2]string{site.object.Kind, site.object.name}]):
		return nil
	case site.form == release && trouble == "" && (j.claimed[file] || path.Ext(file) == ".tf"): // a patch, or `count = 0`
		return nil
	case site.form == pool && j.readers.Pools(site.object.Type) && trouble == "" && !vfs.IsTemplate(file):
		return nil
	default:
		return cmp.Or(j.switchedOff[file], j.whyUnread(file, site))
	}
}

func (j *join) ofRemoteBase(file string, site *Site) *outcome {
	switch missing := j.missing[file]; {
	case slices.ContainsFunc(missing, func(at model.Location) bool { return at.Line == int(site.at.line) }):
		return nil // it has a site already
	case j.claimed[file] && (j.troubles[file] == "" || len(missing) > 0):
		return &judged
	default:
		return &outcome{model.Unread, cmp.Or(j.troubles[file], "no overlay that was built has it"), hintFetchBase}
	}
}
