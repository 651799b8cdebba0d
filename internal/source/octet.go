package source

import "math/bits"

// An octet is eight bytes of a text, the first of them in the lowest place. Every byte of a repository passes through the
// loops in this file, and a test of eight at once takes about as long as a test of one.
type octet uint64

const (
	eachByte octet = 0x0101010101010101
	topBits        = eachByte << 7
)

// octetAt reads eight bytes, as if the text ended in line breaks.
func octetAt(text string, i int) octet {
	if i+8 > len(text) {
		return lastOctet(text[min(i, len(text)):])
	}
	return firstOctet(text[i : i+8])
}

func firstOctet(s string) octet {
	_ = s[7] // one bounds check, so that the compiler makes one load of the eight
	return octet(s[0]) | octet(s[1])<<8 | octet(s[2])<<16 | octet(s[3])<<24 | octet(s[4])<<32 | octet(s[5])<<40 | octet(s[6])<<48 | octet(s[7])<<56
}

func lastOctet(rest string) octet {
	o := eachByte * '\n'
	for i := len(rest) - 1; i >= 0; i-- {
		o = o<<8 | octet(rest[i])
	}
	return o
}

// differs sets the top bit of each byte that is not c. It may also set that of a byte after one which is not ASCII.
func (o octet) differs(c byte) octet {
	difference := o ^ eachByte*octet(c)
	return difference + eachByte*0x7f | difference
}

// control sets the top bit of each line break and other control character, up to the first byte that is not ASCII. From
// there on it still sets that of each line break.
func (o octet) control() octet { return ^(o + eachByte*(0x80-' ')) }

// first gives the place of the first byte that is not zero, or 8.
func (o octet) first() int { return bits.TrailingZeros64(uint64(o)) / 8 }

// afterIndent gives the first offset from i on that holds no space.
func afterIndent(text string, i int) int {
	for ; i+8 <= len(text); i += 8 {
		if others := firstOctet(text[i:i+8]) ^ eachByte*' '; others != 0 {
			return i + others.first()
		}
	}
	return i + (octetAt(text, i) ^ eachByte*' ').first()
}

// nextStop gives the offset of the next colon, hash or line break, or the text's length.
func nextStop(text string, i int) int {
	stops := func(o octet) octet { // to subtract 1 from a zero byte sets its top bit, and only a zero byte borrows
		return (((o ^ eachByte*':') - eachByte) | ((o ^ eachByte*'#') - eachByte) | ((o ^ eachByte*'\n') - eachByte)) &^ o & topBits
	}
	for ; i+8 <= len(text); i += 8 {
		if found := stops(firstOctet(text[i : i+8])); found != 0 {
			return i + found.first()
		}
	}
	return i + stops(octetAt(text, i)).first()
}

// nextFlushLine gives the start of the first line after an offset that does not start with a space, or the text's length.
func nextFlushLine(text string, i int) int {
	for i+1 < len(text) {
		if i = nextBreakCandidate(text, i); i+1 < len(text) && text[i] == '\n' && text[i+1] != ' ' {
			return i + 1
		}
		i++
	}
	return len(text)
}

// nextBreakCandidate passes over bytes that are no line break, or that a space follows. It may stop early.
func nextBreakCandidate(text string, i int) int {
	candidates := func(s string) octet { o := firstOctet(s); return o.control() &^ o & firstOctet(s[1:]).differs(' ') }
	for ; i+33 <= len(text); i += 32 {
		if s := text[i : i+33]; (candidates(s)|candidates(s[8:])|candidates(s[16:])|candidates(s[24:]))&topBits != 0 {
			break
		}
	}
	for ; i+9 <= len(text); i += 8 {
		if found := candidates(text[i:i+9]) & topBits; found != 0 {
			return i + found.first()
		}
	}
	return i
}

// nextOddByte gives the offset of the next byte that is neither printable ASCII nor a line break before a space, or the
// text's length.
func nextOddByte(text string, i int) int {
	odd := func(o, next octet) octet {
		return (o.control() | (o + eachByte) | o) & (o ^ eachByte*'\n' | (next ^ eachByte*' ')).differs(0) & topBits
	}
	for ; i+17 <= len(text); i += 16 {
		s := text[i : i+17]
		if odd(firstOctet(s), firstOctet(s[1:]))|odd(firstOctet(s[8:]), firstOctet(s[9:])) != 0 {
			break
		}
	}
	for ; i < len(text); i += 8 {
		if found := odd(octetAt(text, i), octetAt(text, i+1)); found != 0 {
			return min(i+found.first(), len(text))
		}
	}
	return len(text)
}
