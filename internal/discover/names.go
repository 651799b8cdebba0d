package discover

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// finish gives each cluster a name of its own, and puts everything in order.
func (m *Map) finish() {
	byName := map[string][]*Cluster{}
	for _, c := range m.Clusters {
		slices.Sort(c.Declarations)
		c.Declarations = slices.Compact(c.Declarations)
		name := c.bestName()
		byName[name] = append(byName[name], c)
	}
	names := map[*Cluster]string{}
	for name, namesakes := range byName {
		uses := map[string]int{}
		for _, c := range namesakes {
			for _, alias := range c.Aliases {
				uses[alias]++
			}
		}
		for _, c := range namesakes {
			if names[c] = name; len(namesakes) > 1 {
				names[c] = c.distinctName(name, uses)
			}
		}
	}
	taken := map[string]bool{}
	for _, c := range m.Clusters {
		c.Name = names[c]
		for n := 2; taken[c.Name]; n++ {
			c.Name = names[c] + "-" + strconv.Itoa(n)
		}
		taken[c.Name] = true
	}
	slices.SortStableFunc(m.Clusters, func(a, b *Cluster) int { return cmp.Compare(a.Name, b.Name) })
	m.index.groups = nil // they have the order of the clusters
}

// bestName prefers the name in the cluster's declaration.
func (c *Cluster) bestName() string {
	switch {
	case isSettled(c.name):
		return c.name
	case len(c.Aliases) > 1 && isNumber(c.Aliases[0]): // clusters/prod/01
		return c.Aliases[1] + "-" + c.Aliases[0]
	case len(c.Aliases) > 0:
		return c.Aliases[0]
	case len(c.homes) > 0 && len(partsOf(c.homes[0])) > 0:
		return path.Base(c.homes[0])
	default:
		return "cluster"
	}
}

// distinctName adds to a shared name the first alias that no namesake has. uses[alias] is how many namesakes have it.
func (c *Cluster) distinctName(name string, uses map[string]int) string {
	for _, alias := range c.Aliases {
		if uses[alias] == 1 {
			if isNumber(name) {
				return alias + "-" + name
			}
			return name + "-" + alias
		}
	}
	if c.example != "" && path.Base(c.example) != name {
		return name + "-" + path.Base(c.example)
	}
	return name
}

func isNumber(name string) bool { return strings.Trim(name, "0123456789") == "" }
