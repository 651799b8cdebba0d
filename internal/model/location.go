// Package model holds the data that flows through placelint: pools, workloads,
// verdicts and findings. It imports nothing of ours.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Location is a place in a file. File is relative to the working directory and
// has forward slashes. Line and Column count from 1, Column in characters; they
// are 0 where the place is a whole file.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// IsZero reports whether the location names no place.
func (l Location) IsZero() bool { return l.File == "" }

// String gives "file:line:column", without the parts that are not known.
func (l Location) String() string {
	switch {
	case l.Line == 0:
		return l.File
	case l.Column == 0:
		return l.File + ":" + strconv.Itoa(l.Line)
	default:
		return l.File + ":" + strconv.Itoa(l.Line) + ":" + strconv.Itoa(l.Column)
	}
}

// Compare orders locations by file, line and column.
func (l Location) Compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Line, other.Line), cmp.Compare(l.Column, other.Column))
}

// WithoutTemplate gives "<stdin>" for "<stdin>#shop/templates/web.yaml", the name of a part of piped `helm template`
// output. Its lines count in the whole text. Any other name stays as it is.
func WithoutTemplate(file string) string {
	if pipe, _, isPart := strings.Cut(file, ">#"); isPart && strings.HasPrefix(pipe, "<") {
		return pipe + ">"
	}
	return file
}

// Error is a fault in the user's input, with its place.
type Error struct {
	At    Location
	Cause string
}

// Errorf makes an *Error.
func Errorf(at Location, format string, args ...any) error {
	return &Error{At: at, Cause: fmt.Sprintf(format, args...)}
}

// ErrorAt puts a place before an error, unless the place is zero as for the command line.
func ErrorAt(at Location, err error) error {
	if at.IsZero() {
		return err
	}
	return &Error{At: at, Cause: err.Error()}
}

func (e *Error) Error() string {
	if e.At.IsZero() { // it comes from the command line
		return e.Cause
	}
	return e.At.String() + ": " + e.Cause
}

// Cause gives an error's message without the file that it names.
func Cause(err error) string {
	if placed, ok := errors.AsType[*Error](err); ok {
		return placed.Cause
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
