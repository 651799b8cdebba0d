package nodes

import (
	"strings"
	"unicode/utf8"

	"github.com/placelint/placelint/internal/inventory/builder"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// maxPreamble is how far into a text the first node may start, after a pasted command or a warning.
const maxPreamble = 512

// Describe reads the output of `kubectl describe node` as Node documents. It reports false for any other text.
func Describe(file, text string) ([]source.Document, bool) {
	head := text[:min(len(text), maxPreamble)]
	if !strings.Contains(head, "Name:") || !strings.Contains("\n"+head, "\nName:") || !strings.Contains(text, "\nTaints:") { // the first is quickest
		return nil, false
	}
	var docs []source.Document
	for _, object := range describedObjects(file, text) {
		// Pods and other objects are described in the same layout.
		if len(object["Name"]) > 0 && object["Taints"] != nil {
			docs = append(docs, source.NewDocument(object.node(), file))
		}
	}
	return docs, len(docs) > 0
}

// described holds the lines of an object's sections, by heading.
type described map[string][]*source.Node

var describedHeadings = map[string]bool{
	"Name": true, "Labels": true, "Taints": true, "Capacity": true, "Allocatable": true, "ProviderID": true,
}

func describedObjects(file, text string) []described {
	var objects []described
	heading, number := "", 0
	for line := range strings.Lines(text) {
		number++
		rest := strings.TrimRight(line, " \t\n")
		if rest != "" && rest[0] != ' ' && rest[0] != '\t' {
			if heading, rest, _ = strings.Cut(rest, ":"); heading == "Name" {
				objects = append(objects, described{})
			}
		}
		entry := strings.TrimLeft(rest, " \t")
		if entry == "" || len(objects) == 0 || !describedHeadings[heading] {
			continue
		}
		column := utf8.RuneCountInString(line[:strings.LastIndex(line, entry)]) + 1
		object := objects[len(objects)-1]
		object[heading] = append(object[heading], builder.TextNode(entry, model.Location{File: file, Line: number, Column: column}))
	}
	return objects
}

// node gives the Node object that was described.
func (d described) node() *source.Node {
	at := d["Name"][0].At
	field := func(key string, kind source.Kind, children ...*source.Node) *source.Node {
		node := &source.Node{Key: key, Kind: kind, Children: children, At: at}
		if len(children) > 0 {
			node.At = children[0].At
		}
		return node
	}
	scalar := func(key, value string) *source.Node {
		return &source.Node{Key: key, Kind: source.String, Value: value, At: at}
	}
	providerID := ""
	if lines := d.entries("ProviderID"); len(lines) > 0 {
		providerID = lines[0].Value
	}
	return field("", source.Map,
		scalar("apiVersion", "v1"), scalar("kind", "Node"),
		field("metadata", source.Map, scalar("name", d["Name"][0].Value), field("labels", source.Map, d.pairs("Labels", "=")...)),
		field("spec", source.Map, scalar("providerID", providerID), field("taints", source.List, d.entries("Taints")...)),
		field("status", source.Map,
			field("capacity", source.Map, d.pairs("Capacity", ":")...),
			field("allocatable", source.Map, d.pairs("Allocatable", ":")...)))
}

func (d described) entries(heading string) []*source.Node {
	if lines := d[heading]; len(lines) != 1 || lines[0].Value != "<none>" {
		return lines
	}
	return nil
}

func (d described) pairs(heading, separator string) []*source.Node {
	var fields []*source.Node
	for _, entry := range d.entries(heading) {
		key, value, _ := strings.Cut(entry.Value, separator)
		fields = append(fields, &source.Node{Key: key, Kind: source.String, Value: strings.TrimSpace(value), At: entry.At})
	}
	return fields
}
