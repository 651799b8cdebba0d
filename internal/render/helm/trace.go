package helm

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"strconv"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/sandbox"
)

// fileMark ends the number that a rendered file starts with, which is its index in trace.files.
const fileMark = "\x00"

// trace records what the templates of one render do, and holds them to the limits.
type trace struct {
	ctx       context.Context
	in        *installation
	templates map[int]*tracedTemplate
	inline    map[string]*tracedTemplate // the texts given to tpl
	defined   map[string]bool            // nil unless a dependency is missing
	files     []*event
	open      []*event // the file being rendered, and the actions under way in it
	unknown   bool     // a helper of a missing dependency was called
	lacking   string   // the last such helper
	consumed  map[*byte]bool
	budget    sandbox.Budget
	refusal   error
	failedIn  *tracedTemplate
}

// event is one execution of a span, or of a whole file.
type event struct {
	span     *templateSpan
	text     string   // what it printed
	inputs   []input  // the values that it handled
	children []*event // what ran in the templates that it included
	from     []*event // those that set the variables which it uses
	bound    map[string]*event
	// unknown is set if it called a missing helper; steered, if that has a say in scheduling fields.
	unknown, steered bool
}

// action gives the source of the event's action, and "" for a run of text or a whole file.
func (e *event) action() string {
	if e.span == nil || e.span.text != "" {
		return ""
	}
	action, _, _ := strings.Cut(e.span.template.source[e.span.offset:], "}}")
	return action
}

// input is a value, and the mapping that it was taken from, if that is known.
type input struct {
	value, holder any
	key           string
}

func (in *installation) newTrace(ctx context.Context) (*trace, error) {
	t := &trace{ctx: ctx, in: in, templates: map[int]*tracedTemplate{}, inline: map[string]*tracedTemplate{}, consumed: in.watched()}
	t.startBudget()
	if len(in.top.missing()) > 0 {
		t.defined = map[string]bool{}
	}
	for _, p := range in.present() {
		if p.invalid != nil {
			return nil, p.invalid
		}
		for _, s := range p.templates {
			t.add(s)
		}
	}
	return t, nil
}

func (t *trace) startBudget() { t.budget = sandbox.Budget{Refuse: t.refuse, Seen: t.consume} }

func (t *trace) add(s *tracedTemplate) {
	t.templates[s.id] = s
	if t.defined != nil {
		for _, name := range s.defines {
			t.defined[name] = true
		}
	}
}

func (t *trace) current() *event { return t.open[len(t.open)-1] }

// inNotes reports whether the file being rendered is a NOTES.txt.
func (t *trace) inNotes() bool {
	return len(t.open) > 1 && t.open[1].span.template.isNotes()
}

// where gives the innermost action under way that stands in a file.
func (t *trace) where() model.Location {
	for i := len(t.open) - 1; i >= 0; i-- {
		e := t.open[i]
		if i == 0 && len(e.children) > 0 {
			e = e.children[len(e.children)-1]
		}
		if e.span != nil && e.span.template.file != "" {
			return e.span.template.at(e.span.offset)
		}
	}
	return t.in.top.file("Chart.yaml")
}

// refuse ends the render. An error would be wrapped, with the text of each tpl, at every level on its way up.
func (t *trace) refuse(cause string) {
	t.refusal = &sandbox.LimitError{Err: &model.Error{At: t.where(), Cause: cause}}
	runtime.Goexit()
}

// consume notes that a string has reached a function, if it is one of the watched values.
func (t *trace) consume(text string) {
	if _, watched := t.consumed[identity(text)]; watched && !t.inNotes() {
		t.consumed[identity(text)] = true
	}
}

func (t *trace) step() string {
	t.budget.Step()
	if t.ctx.Err() != nil {
		runtime.Goexit()
	}
	return ""
}

func (t *trace) file() string {
	if len(t.open) > 1 { // another template includes it
		return ""
	}
	t.open = []*event{{}}
	t.files = append(t.files, t.open[0])
	return strconv.Itoa(len(t.files)-1) + fileMark
}

func (t *trace) start(key string) *event {
	t.step()
	first, second, _ := strings.Cut(key, ".")
	template, _ := strconv.Atoi(first)
	index, _ := strconv.Atoi(second)
	parent, e := t.current(), &event{span: t.templates[template].spans[index]}
	parent.children = append(parent.children, e)
	return e
}

func (t *trace) text(key string) string {
	e := t.start(key)
	e.text = e.span.text
	t.budget.Spend(len(e.text))
	return e.text
}

func (t *trace) begin(key string) *event {
	t.budget.Nest(len(t.open))
	parent, e := t.current(), t.start(key)
	for _, name := range e.span.uses {
		if from := parent.bound[name]; from != nil {
			e.from = append(e.from, from)
			e.unknown = e.unknown || from.unknown
		}
	}
	t.open = append(t.open, e)
	return e
}

// pass ends an action. A reflect.Value goes through unchanged, where an any would lose its pointer methods.
func (t *trace) pass(e *event, value reflect.Value) reflect.Value {
	t.see(value)
	t.open = t.open[:len(t.open)-1]
	parent := t.current()
	for _, name := range e.span.binds {
		if parent.bound == nil {
			parent.bound = map[string]*event{}
		}
		parent.bound[name] = e
	}
	if e.unknown {
		parent.unknown = true
		t.open[0].steered = t.open[0].steered || e.span.steers()
	}
	return value
}

func (t *trace) print(e *event, value reflect.Value) string {
	t.budget.Weigh(value)
	text := printed(value)
	e.text = strings.ReplaceAll(text, noValue, "") // as Helm does in the end
	t.pass(e, value)
	return text
}

const noValue = "<no value>"

// printed gives what text/template prints for a value.
func printed(value reflect.Value) string {
	if value.Kind() == reflect.Pointer && !value.IsNil() {
		value = value.Elem()
	}
	if !value.IsValid() {
		return noValue
	}
	if value.CanAddr() {
		if stringer, ok := value.Addr().Interface().(fmt.Stringer); ok {
			return stringer.String()
		}
	}
	if text, ok := value.Interface().(string); ok {
		return text
	}
	return fmt.Sprint(value.Interface())
}

func (t *trace) see(value reflect.Value) {
	if e := t.current(); value.IsValid() {
		e.inputs = append(e.inputs, input{value: value.Interface()})
	}
}

func (t *trace) field(holder reflect.Value, key string, value reflect.Value) reflect.Value {
	if e := t.current(); holder.IsValid() && value.IsValid() {
		e.inputs = append(e.inputs, input{value.Interface(), holder.Interface(), key})
	}
	return value
}

// whole sees a value on its way into a function that may read all of it.
func (t *trace) whole(value reflect.Value) reflect.Value {
	t.step()
	t.budget.Weigh(value)
	t.see(value)
	return value
}

// tpl rewrites a text before Helm renders it.
func (t *trace) tpl(text string) (string, error) {
	t.whole(reflect.ValueOf(text))
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	if t.inline[text] == nil {
		s, err := compile(-1-len(t.inline), "", text)
		if err != nil {
			return "", failure("the text given to tpl is not a valid template")
		}
		t.budget.Spend(sandbox.ParsedSize * len(s.spans))
		t.inline[text] = s
		t.add(s)
	}
	return t.inline[text].text, nil
}
