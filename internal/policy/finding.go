package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/model"
)

// rawFinding is a finding as a rule returns it, before it is tied to a workload's lines.
type rawFinding struct {
	Message  string         `json:"message"`
	Fix      string         `json:"fix"`
	Pools    []string       `json:"pools"`
	Severity model.Severity `json:"severity"`
	Breach   bool           `json:"breach"`
	At       place          `json:"at"`
	Label    string         `json:"label"`
	Related  []struct {
		At      place  `json:"at"`
		Message string `json:"message"`
	} `json:"related"`
	Repairs []repair `json:"repairs"`

	rule *rule
}

// place is the value of some fact's "at": a ref, or a location.
type place struct {
	ref      facts.Ref
	location model.Location
}

const badPlace = `"at" must be the "at" of a fact in the input`

func (p *place) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &p.ref)
	}
	if json.Unmarshal(data, &p.location) != nil || p.location.IsZero() {
		return errors.New(badPlace)
	}
	return nil
}

// repair is a model.Repair in terms of facts.
type repair struct {
	At       place             `json:"at"`
	Tolerate []facts.Taint     `json:"tolerate"`
	Select   *facts.Label      `json:"select"`
	Retarget *facts.Taint      `json:"retarget"`
	Require  *requirementValue `json:"require"`
}

type requirementValue struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

func decodeFinding(r *rule, value ast.Value) (rawFinding, error) {
	decoded := rawFinding{rule: r}
	data, err := ast.JSON(value)
	if _, isObject := data.(map[string]any); err != nil || !isObject {
		return decoded, r.malformed(`it must be an object, such as {"message": "..."}`)
	}
	text, err := json.Marshal(data)
	if err != nil {
		return decoded, r.malformed(err.Error())
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&decoded)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return decoded, r.malformed(fmt.Sprintf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value))
	}
	switch {
	case err != nil:
		cause := err.Error()
		if key, unknown := strings.CutPrefix(cause, "json: unknown field "); unknown {
			cause = "it has the key " + key + "; use message, fix, at, label, pools, severity or related"
		}
		return decoded, r.malformed(cause)
	case strings.TrimSpace(decoded.Message) == "":
		return decoded, r.malformed(`it has no "message"`)
	case decoded.Severity != "" && !decoded.Severity.AtLeast(model.Note):
		return decoded, r.malformed(fmt.Sprintf("its severity is %q; use error, warning or note", decoded.Severity))
	}
	return decoded, nil
}

func (r *rule) malformed(cause string) error {
	return model.Errorf(r.findingsAt, "rule %q returned a malformed finding: %s", r.ID, cause)
}

func (r rawFinding) forWorkload(w *model.Workload) (model.Finding, error) {
	finding, err := r.finding(w.ID, w.At, func(name facts.Ref) (model.Location, bool) { return facts.Locate(w, name) })
	finding.Workload = w.ID
	for _, edit := range r.Repairs {
		finding.Repairs = append(finding.Repairs, edit.resolve(w))
	}
	markUnmendable(&finding, r.rule.mendedBy, w.Release)
	pointAtOwnLine(&finding, w)
	if w.TolerationsAdvice != "" && strings.HasPrefix(finding.Fix, "add the toleration") {
		finding.Fix += "; " + w.TolerationsAdvice
	}
	if w.Optional && r.rule.ID == "daemonset-gap" && finding.Severity == model.Warning {
		finding.Severity = model.Note
	}
	markMutated(&finding, w.Mutations)
	markGuess(&finding, w.Assumptions)
	return finding, err
}

func (r rawFinding) forPool(name string, at model.Location) (model.Finding, error) {
	finding, err := r.finding(fmt.Sprintf("pool %q", name), at, func(facts.Ref) (model.Location, bool) { return model.Location{}, false })
	if len(finding.Pools) == 0 {
		finding.Pools = []string{name}
	}
	return finding, err
}

// maxRelated keeps a finding about dozens of pools readable.
const maxRelated = 5

// withFewerRelated drops the related locations that cannot be among the first maxRelated, as to decode one for each pool
// takes longer than the rule. It keeps one more, which may be the finding's own. Refs do not count, as several may be one place.
func withFewerRelated(finding *ast.Term) *ast.Term {
	key := ast.InternedTerm("related")
	fields, _ := finding.Value.(ast.Object)
	if fields == nil || fields.Get(key) == nil {
		return finding
	}
	related, _ := fields.Get(key).Value.(*ast.Array)
	if related == nil || related.Len() <= maxRelated+1 {
		return finding
	}
	var kept, locations []*ast.Term
	for i := 0; i < related.Len() && len(locations) <= maxRelated; i++ {
		at := related.Elem(i).Get(ast.InternedTerm("at"))
		if at != nil && !isRef(at) && !slices.ContainsFunc(locations, at.Equal) {
			locations = append(locations, at)
		}
		kept = append(kept, related.Elem(i))
	}
	fewer := ast.NewObject()
	fields.Foreach(fewer.Insert)
	fewer.Insert(key, ast.ArrayTerm(kept...))
	return ast.NewTerm(fewer)
}

func isRef(at *ast.Term) bool {
	_, isText := at.Value.(ast.String)
	return isText
}

func (r rawFinding) finding(subject string, home model.Location, find func(facts.Ref) (model.Location, bool)) (finding model.Finding, err error) {
	resolve := func(p place) model.Location {
		if p.ref == "" {
			return cmp.Or(p.location, home)
		}
		location, ok := find(p.ref)
		if !ok {
			err = r.rule.malformed(fmt.Sprintf(`"at" is %q, which is not the "at" of a fact in the input`, p.ref))
		}
		return location
	}
	finding = model.Finding{
		Rule: r.rule.ID, Severity: cmp.Or(r.Severity, r.rule.Severity), Breach: r.Breach, Pools: r.Pools,
		Message: subject + " " + r.Message, Fix: r.Fix, Location: resolve(r.At), Label: r.Label,
	}
	for _, related := range r.Related {
		at := resolve(related.At)
		repeated := slices.ContainsFunc(finding.Related, func(other model.Related) bool { return other.Location == at })
		if !repeated && at != finding.Location && len(finding.Related) < maxRelated {
			finding.Related = append(finding.Related, model.Related{Location: at, Message: related.Message})
		}
	}
	return finding, err
}

func (r repair) resolve(w *model.Workload) model.Repair {
	at, _ := facts.Locate(w, cmp.Or(r.At.ref, facts.SpecRef))
	edit := model.Repair{At: at}
	for _, taint := range r.Tolerate {
		if t := tolerationOf(taint); !slices.Contains(edit.AddTolerations, t) {
			edit.AddTolerations = append(edit.AddTolerations, t)
		}
	}
	if r.Select != nil {
		edit.AddSelector = &model.Requirement{Key: r.Select.Key, Operator: model.In, Values: []string{r.Select.Value}}
	}
	if r.Retarget != nil {
		edit.SetToleration = new(tolerationOf(*r.Retarget))
	}
	if r.Require != nil {
		edit.SetRequirement = &model.Requirement{Key: r.Require.Key, Values: r.Require.Values}
	}
	return edit
}

func tolerationOf(t facts.Taint) model.Toleration {
	return model.Taint{Key: t.Key, Value: t.Value, Effect: t.Effect}.Toleration()
}
