package discover

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
)

// address identifies a cluster that Terraform makes.
type address struct{ root, environment, resource string }

func addressOf(route model.Route) address {
	return address{route.Root, route.Environment, route.Address}
}

// terraformRoute gives the route of a declaration that Terraform applies.
func (d Declaration) terraformRoute() (model.Route, bool) {
	if len(d.Routes) > 0 && d.Routes[0].Tool == model.Terraform {
		return d.Routes[0], true
	}
	return model.Route{}, false
}

// place is the path whose parts may carry the name of the declaration's cluster. For Terraform that is the root, and
// not the file, which may be in a shared module.
func (d Declaration) place() string {
	route, _ := d.terraformRoute()
	return cmp.Or(route.Root, d.Path)
}

// addDeclared makes a cluster of each cluster declaration, and adds the pools that refer to one. It gives the other pools.
func (m *Map) addDeclared(declarations []int) (loose []int) {
	// Terraform comes first: eksctl can add node groups to a cluster that Terraform made, but not the other way round.
	for _, i := range declarations {
		if route, ok := m.in.Declarations[i].terraformRoute(); ok && m.in.Declarations[i].Declares {
			m.declareInTerraform(i, route)
		}
	}
	m.declareOutsideTerraform(declarations)
	nameless := slices.ContainsFunc(m.Clusters, func(c *Cluster) bool { return c.name == "" })
	for _, i := range declarations {
		d := m.in.Declarations[i]
		if d.Declares {
			continue
		}
		c := m.referredBy(d)
		if c == nil && d.Cluster != "" && !nameless && len(m.named(d.Cluster)) == 0 {
			c = m.newCluster()
			m.describe(c, d)
			c.note(d.At, fmt.Sprintf("a pool names the cluster %q, which is declared elsewhere", d.Cluster))
		}
		if c == nil {
			loose = append(loose, i)
		} else {
			m.take(c, i)
		}
	}
	return loose
}

func (m *Map) declareInTerraform(i int, route model.Route) {
	d := m.in.Declarations[i]
	c := m.byAddress[addressOf(route)]
	if c == nil || route.Address == "" || d.Cluster != "" && c.name != "" && d.Cluster != c.name {
		c = &Cluster{}
	}
	m.declare(c, i)
	if key := addressOf(route); m.byAddress[key] == nil {
		m.byAddress[key] = c
	}
}

func (m *Map) declareOutsideTerraform(declarations []int) {
	type key struct{ name, example string } // two examples can each have a cluster of one name
	namesakes := map[key][]*Cluster{}
	for _, c := range m.Clusters {
		k := key{bare(c.name), listedExample(m.in.Declarations[c.first].place())}
		namesakes[k] = append(namesakes[k], c)
	}
	for _, i := range declarations {
		d := m.in.Declarations[i]
		if _, ok := d.terraformRoute(); ok || !d.Declares {
			continue
		}
		k := key{bare(d.Cluster), listedExample(d.Path)}
		c := m.namesakeOf(d, namesakes[k])
		if c == nil {
			c = &Cluster{}
			namesakes[k] = append(namesakes[k], c)
		}
		m.declare(c, i)
	}
}

func (m *Map) declare(c *Cluster, i int) {
	d := m.in.Declarations[i]
	if !c.Declared {
		c.Declared = true
		m.add(c)
	}
	m.take(c, i)
	m.describe(c, d)
	message := "declares the cluster"
	if d.Cluster != "" {
		message += fmt.Sprintf(" %q", d.Cluster)
	}
	if route, ok := d.terraformRoute(); ok {
		message += " in the Terraform root " + route.Root
		if route.Environment != "" {
			message += fmt.Sprintf(", for the environment %q", route.Environment)
		}
	}
	c.note(d.At, message)
}

// addressNames finds the module labels and instance keys in a Terraform address.
var addressNames = lazy.Regexp(`module\.([\w-]+)|\["([^"]+)"\]|\.([\w-]+)(?:$|\[\d+\]$)`)

// describe gives a cluster the names by which a declaration makes it known, the most telling first.
func (m *Map) describe(c *Cluster, d Declaration) {
	c.name = cmp.Or(c.name, d.Cluster)
	route, _ := d.terraformRoute()
	m.alias(c, d.Cluster, route.Environment)
	for _, part := range slices.Backward(partsOf(d.place())) {
		m.alias(c, stem(part))
	}
	for _, match := range addressNames().FindAllStringSubmatch(route.Address, -1) {
		if name := cmp.Or(match[1:]...); !blockLabels[name] {
			m.alias(c, name)
		}
	}
	m.addHome(c, folderOf(d.place()))
}

// alias adds the names that say something and hold no placeholder.
func (m *Map) alias(c *Cluster, names ...string) {
	for _, name := range names {
		if l := m.labelOf(name); len(l) > 0 && isSettled(name) && !slices.Contains(c.Aliases, name) {
			c.Aliases, c.labels = append(c.Aliases, name), append(c.labels, l)
			m.index.addLabel(c, l)
		}
	}
}

// isSettled reports whether a name is given, and holds no placeholder such as ${NAME} or <name>.
func isSettled(name string) bool { return name != "" && !strings.ContainsAny(name, "${<%") }

// bare gives one spelling for a name that is a variable, as $NAME and ${NAME} are.
func bare(name string) string { return strings.Trim(name, "${}") }

func (m *Map) named(name string) []*Cluster {
	return keep(m.Clusters, func(c *Cluster) bool { return name != "" && bare(c.name) == bare(name) })
}

// namesakeOf gives the cluster that a further declaration of the same name adds to. Two regions or two environments
// can each have a cluster of one name.
func (m *Map) namesakeOf(d Declaration, namesakes []*Cluster) *Cluster {
	if d.Cluster == "" {
		return nil
	}
	same := keep(namesakes, func(c *Cluster) bool {
		first := m.in.Declarations[c.first]
		if isSettled(d.Region) && isSettled(first.Region) && d.Region != first.Region {
			return false
		}
		ours, theirs := environmentOf(d.Path).path, environmentOf(first.place()).path
		if ours != "" && theirs != "" && m.labelOf(stem(ours)).likeness(m.labelOf(stem(theirs))) == 0 {
			return false
		}
		return folderOf(d.Path) == folderOf(first.place()) || !m.inSeparateProjects(d, first)
	})
	if len(same) != 1 {
		return nil
	}
	return same[0]
}

// referredBy gives the cluster that a declaration refers to, or nil.
func (m *Map) referredBy(d Declaration) *Cluster {
	route, inTerraform := d.terraformRoute()
	if c := m.byAddress[addressOf(route)]; c != nil && route.Address != "" {
		return c
	}
	candidates := m.named(d.Cluster)
	if len(candidates) == 0 && inTerraform {
		// A pool that names another cluster is not for the one beside it.
		candidates = keep(m.madeBy(route), func(c *Cluster) bool { return d.Cluster == "" || c.name == "" })
	}
	if len(candidates) == 0 && !inTerraform { // the folder of one cluster holds no other's pools, whatever older name they give
		folder := folderOf(d.Path)
		candidates = keep(m.named(path.Base(folder)), func(c *Cluster) bool { return c.Declared && slices.Contains(c.homes, folder) })
	}
	if len(candidates) > 1 {
		candidates = m.nearest(groupOf(candidates), d.place(), route.Environment)
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// madeBy gives the clusters that one evaluation of a Terraform root declares.
func (m *Map) madeBy(route model.Route) []*Cluster {
	return keep(m.Clusters, func(c *Cluster) bool {
		if !c.Declared {
			return false
		}
		own, ok := m.in.Declarations[c.first].terraformRoute()
		return ok && own.Root == route.Root && own.Environment == route.Environment
	})
}

// clustersOfSupporting gives the clusters in which a template or a node class can be referred to. One too many does no harm.
func (m *Map) clustersOfSupporting(d Declaration) []*Cluster {
	if c := m.referredBy(d); c != nil {
		return m.copiesOf(c)
	}
	if placed := m.Place(d.Subject); placed.Sure {
		return placed.Clusters
	}
	return m.Clusters
}

// copiesOf gives a cluster, and those that several roots made of its declaration.
func (m *Map) copiesOf(original *Cluster) []*Cluster {
	return keep(m.Clusters, func(c *Cluster) bool {
		return c == original || c.Declared && original.Declared && c.first == original.first
	})
}
