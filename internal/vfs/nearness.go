package vfs

import "strings"

// Nearness ranks how near a file or folder is to another, higher for nearer. What counts is the number of whole path
// segments that they share, and then whether it lies right in the last folder that they share, and not further down.
func Nearness(from, name string) int {
	shared := 0
	for {
		ours, restOfFrom, fromGoesOn := strings.Cut(from, "/")
		theirs, restOfName, nameGoesOn := strings.Cut(name, "/")
		if ours == theirs {
			shared++
		}
		switch {
		case !nameGoesOn:
			return 2*shared + 1
		case ours != theirs:
			return 2 * shared
		case !fromGoesOn && strings.Contains(restOfName, "/"):
			return 2 * shared
		case !fromGoesOn:
			return 2*shared + 1
		}
		from, name = restOfFrom, restOfName
	}
}
