package ballast

import (
	"runtime"
	"syscall"
)

// stretch is about the heap of a fleet. The part that a run does not reach takes no memory.
const stretch = 160 << 20

// A run spends about a tenth of its time on page faults. So ask for huge pages on a stretch of the heap, and free it
// for the first allocations to use. It is taken in pieces, because Go clears all of a block if any of it was in use before.
func init() {
	const pieceSize = 8 << 20
	var pieces [stretch / pieceSize][]byte
	for i := range pieces {
		pieces[i] = make([]byte, pieceSize)
		_ = syscall.Madvise(pieces[i], syscall.MADV_HUGEPAGE) // only a hint, which some kernels refuse
	}
	runtime.KeepAlive(&pieces)
	runtime.GC()
}
