package terraform

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/store"
	"github.com/placelint/placelint/internal/vfs"
)

// root is the evaluation of one environment of a folder in which Terraform or Terragrunt would be run.
type root struct {
	budget
	loader      *loader
	environment environment
	route       model.Route
	// workDir is the folder from which paths are resolved. Terragrunt first copies the files of unitDir into it.
	workDir, unitDir string
	absolutePaths    bool // they may be read, because Terragrunt's functions give them

	// A variable takes its value from the last of varFiles that sets it, and else from inputs.
	varFiles      []varFile
	unreadVarFile *value // unknown, if Terragrunt passes a file whose name is not known
	inputs        *value // a unit's, or nil

	configs       int // how many Terragrunt files were read
	brokenConfigs []brokenFile
	provenance    provenance // of the module that is being visited
	workspaces    workspaceNames
	links         stateLinks
	out           *collector
}

type varFile struct {
	name string
	body *hclsyntax.Body // nil if it is broken
}

func newRoot(l *loader, e environment) *root {
	return &root{
		budget: budget{ctx: l.ctx, limit: cmp.Or(l.maxWork, maxWork)}, loader: l, environment: e, route: e.route(), workDir: e.dir,
		workspaces: workspaceNames{map[string]bool{}, map[string]bool{}}, out: newCollector(),
	}
}

// evaluate renders one environment. The variable files that the user named override all others.
func (l *loader) evaluate(e environment, namedVarFiles []string) evaluation {
	r := newRoot(l, e)
	r.guard(func() {
		if l.outline(e.dir).unit {
			r.evaluateUnit(namedVarFiles)
		} else {
			r.evaluateFolder(l.load(e.dir), e.varFiles, namedVarFiles)
		}
	})
	if r.exhausted != "" {
		r.out.missing(model.Location{File: e.dir}, "the configuration is not read to its end: "+r.exhausted)
	}
	for i, ref := range r.links.clusters {
		r.links.clusters[i] = r.links.resolveHere(ref)
		r.out.Documents[i].Routes = r.links.clusters[i].on(r.route)
	}
	return evaluation{Evaluation{r.route, r.out.Result}, r.links, r.workspaces.sorted()}
}

// guard turns a panic, such as one of HCL on unusual input, into the end of this evaluation only.
func (r *root) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.exhausted = fmt.Sprintf("the evaluation failed: %v", cause)
		}
	}()
	work()
}

func (r *root) evaluateFolder(f *folder, varFiles, namedVarFiles []string) {
	for i, name := range slices.Concat(f.varFiles, varFiles, namedVarFiles) {
		body, err := r.loader.parse(name)
		if err != nil && i < len(f.varFiles)+len(varFiles) { // checkVarFiles has dealt with the named ones
			r.broken(f.dir, brokenFile{name, err})
		}
		r.varFiles = append(r.varFiles, varFile{name, body})
	}
	m := r.newModule(f, nil, ".")
	r.visit(m)
	r.noteOutputs(m)
}

// foreignTemplate matches the directives of Jinja, ERB and Go templates.
var foreignTemplate = lazy.Regexp(`\{%|<%|(?m)^\s*\{\{|=\s*\{\{`)

// broken reports a file that does not parse. That is an error if its folder leads to pools, or it makes pods. Other files
// are only listed as not checked, and so are encrypted files, fetched ones and the templates of other tools.
func (r *root) broken(dir string, file brokenFile) {
	text, readable := r.loader.texts[file.name]
	at := cmp.Or(placeOf(file.err), model.Location{File: file.name})
	pools := r.loader.leadsToPools(dir)
	if pools || !readable {
		r.out.partial(at.File)
	}
	if (pools || makesPods(text)) && !vfs.IsSealed(file.err) && !store.IsFetched(file.name) && !foreignTemplate().MatchString(text) {
		r.out.unreadable(file.name, file.err)
	} else {
		r.out.skip(at, model.Cause(file.err))
	}
}

func (r *root) visit(m *module) {
	for _, file := range m.folder.broken {
		r.broken(m.folder.dir, file)
	}
	for _, address := range m.folder.order {
		emit := r.emitter(m, address)
		if emit == nil || !r.spend(1) {
			continue
		}
		for _, instance := range m.expand(address).instances {
			if r.spend(1) {
				emit(instance)
			}
		}
	}
}

// emitter gives the function that renders each instance of a block, or nil if it is of no interest.
func (r *root) emitter(m *module, address string) func(*resource) {
	block := m.folder.blocks[address]
	if block.Type == "module" {
		return r.moduleEmitter(m, literal(block.Body, "source"))
	}
	switch kind := block.Labels[0]; {
	case block.Type != "resource":
	case objectResource(kind).Path != "":
		return r.writtenFile
	case objectResource(kind).Manifest != "":
		return r.manifest
	case appliesObject(kind):
		return r.typed
	case kind == helmRelease && r.loader.Wants(kind):
		return r.release
	case r.loader.Wants(kind):
		return func(instance *resource) { r.pools(kind, instance) }
	}
	return nil
}

func (r *root) moduleEmitter(m *module, address string) func(*resource) {
	switch dir := r.loader.locate(m.folder.dir, address).dir; {
	case dir == "":
		return r.remoteModule
	case r.loader.leadsToOutput(dir):
		return r.enter
	}
	return nil
}

func (r *root) enter(call *resource) {
	outer, at := r.provenance, location(call.block.TypeRange)
	child, reason := call.enter()
	if child == nil {
		r.out.missing(outer.own(at), "the module is not read: "+reason)
		return
	}
	r.provenance = outer.within(r.loader.locate(call.folder.dir, call.source), at)
	r.visit(child)
	r.provenance = outer
}

// emit adds a document, which belongs to the cluster given, if that is known.
func (r *root) emit(d source.Document, cluster *clusterRef) {
	d.Origin, d.Assumptions = r.environment.dir, r.provenance.assumptions
	d.Root.Walk(func(n *source.Node) { n.At = r.provenance.own(n.At) })
	if cluster != nil {
		cluster.at = r.provenance.own(cluster.at)
	}
	r.out.Documents, r.links.clusters = append(r.out.Documents, d), append(r.links.clusters, cluster)
}
