package render

import (
	"encoding/binary"
	"encoding/json"
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/gitops"
	"github.com/placelint/placelint/internal/source"
)

// A deliveryKey is the same for two deliveries that make the same objects from the same lines.
type deliveryKey uint64

// digestSeed is new in each process, so no input can be made to collide.
var digestSeed = maphash.MakeSeed()

func keyOf(delivery gitops.Delivery) deliveryKey {
	delivery.Via, delivery.Withheld = model.Route{}, false
	if delivery.Release != nil {
		rel := *delivery.Release
		rel.Origin, delivery.Release = "", &rel
	}
	return deliveryKey(maphash.Bytes(digestSeed, appendValue(make([]byte, 0, 2048), reflect.ValueOf(&delivery))))
}

// appendValue appends every field of some plain data, in a form that no other value of its type has. JSON would do,
// but takes five times as long, and an editor's every check makes every key again.
func appendValue(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return append(binary.AppendUvarint(text, uint64(v.Len())), v.String()...)
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.Pointer:
		if n, isNode := reflect.TypeAssert[*source.Node](v); isNode {
			return appendNodes(text, []*source.Node{n})
		}
		if text = strconv.AppendBool(text, v.IsNil()); !v.IsNil() {
			text = appendValue(text, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			text = appendValue(text, v.Field(i))
		}
	case reflect.Slice:
		text = binary.AppendUvarint(strconv.AppendBool(text, v.IsNil()), uint64(v.Len()))
		for i := range v.Len() {
			text = appendValue(text, v.Index(i))
		}
	default:
		if v.CanInt() {
			return binary.AppendVarint(text, v.Int())
		}
		if v.CanUint() {
			return binary.AppendUvarint(text, v.Uint())
		}
		encoded, _ := json.Marshal(v.Interface()) // a map, whose keys it sorts
		return append(text, encoded...)
	}
	return text
}

// appendNodes appends every field of some nodes, in a form that no other nodes have.
func appendNodes(text []byte, nodes []*source.Node) []byte {
	text = binary.AppendUvarint(text, uint64(len(nodes)))
	for _, n := range nodes {
		if text = strconv.AppendBool(text, n == nil); n == nil {
			continue
		}
		for _, number := range [...]int{int(n.Kind), n.At.Line, n.At.Column, len(n.At.File), len(n.Key), len(n.Value)} {
			text = binary.AppendVarint(text, int64(number))
		}
		text = append(append(append(text, n.At.File...), n.Key...), n.Value...)
		text = appendNodes(strconv.AppendBool(text, n.Integer), n.Children)
	}
	return text
}

// identity is what the copies of one object share.
type identity struct {
	kind, namespace, name string
	at                    model.Location
	// values spares an object a comparison with what each other overlay makes of its base.
	values uint64
}

// documentSet gathers documents, and finds the copies of one object among them.
type documentSet struct {
	documents []source.Document
	indexes   map[identity][]int
	// routes holds those of each document that has had a copy. Such a document has a slice of its own.
	routes map[int]map[model.Route]bool
}

// newDocumentSet makes an empty set with room for the documents of some units.
func newDocumentSet(units []*unit) documentSet {
	count := 0
	for _, u := range units {
		count += len(u.documents)
	}
	return documentSet{documents: make([]source.Document, 0, count), indexes: make(map[identity][]int, count), routes: map[int]map[model.Route]bool{}}
}

func identityOf(d source.Document) identity {
	return identity{d.Kind, d.Namespace(), d.Name(), d.Root.At, digestOf(d.Root)}
}

// add takes in a document. If it has an equal copy, that only gains the document's routes, unless keepCopy is set.
func (s *documentSet) add(d source.Document, id identity, keepCopy bool) {
	for _, i := range s.indexes[id] {
		if !keepCopy && d.Root.Equal(s.documents[i].Root) {
			s.addRoutes(i, d.Routes)
			return
		}
	}
	s.indexes[id] = append(s.indexes[id], len(s.documents))
	s.documents = append(s.documents, d)
}

// addRoutes is withRoutes for a document, but does not go through its earlier routes again for each of many clusters.
func (s *documentSet) addRoutes(index int, more []model.Route) {
	d := &s.documents[index]
	if s.routes[index] == nil {
		s.routes[index], d.Routes, more = map[model.Route]bool{}, nil, slices.Concat(d.Routes, more)
	}
	for _, route := range more {
		if !s.routes[index][route] {
			s.routes[index][route], d.Routes = true, append(d.Routes, route)
		}
	}
}

// digestOf is the same for nodes that are equal.
func digestOf(n *source.Node) (digest uint64) {
	children := n.Items()
	if n.Is(source.Map) {
		children = n.Fields()
	} else if text := n.Text(); text != "" {
		digest = maphash.String(digestSeed, text)
	}
	for _, child := range children {
		digest += digestOf(child)
	}
	return digest
}
