package jsonvalue

import (
	"fmt"
	"slices"
	"strings"
)

// Path addresses a value nested in a JSON value. Each segment is a key (string) or an index (int).
type Path []any

// Join returns a copy of p with segments appended.
func (p Path) Join(segments ...any) Path {
	return slices.Concat(p, Path(segments))
}

// Resolve returns the value at the path, or nil.
func (p Path) Resolve(value any) any {
	for _, segment := range p {
		list, _ := value.([]any)
		index, isIndex := segment.(int)
		if isIndex && index >= 0 && index < len(list) {
			value = list[index]
		} else {
			value = Get[any](value, Get[string](segment))
		}
	}
	return value
}

// EstimateSize returns the approximate length of the formatted path in bytes.
func (p Path) EstimateSize() int {
	size := len(p)
	for _, segment := range p {
		size += len(Get[string](segment))
	}
	return size
}

// IsReportable reports whether the path has at most 1024 bytes. A report repeats a path for each value nested under
// it, so an unbounded path would make its size quadratic.
func (p Path) IsReportable() bool {
	const maxSize = 1024
	return p.EstimateSize() <= maxSize
}

// HasPrefix reports whether p equals prefix or is nested under it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// String formats the path for display, as in a[0].b.
func (p Path) String() string {
	var builder strings.Builder
	for depth, segment := range p {
		if index, ok := segment.(int); ok {
			fmt.Fprintf(&builder, "[%d]", index)
			continue
		}
		if depth > 0 {
			builder.WriteByte('.')
		}
		fmt.Fprint(&builder, segment)
	}
	return builder.String()
}

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// FormatPointer formats the path as a JSON pointer (RFC 6901), which is unambiguous for any key.
func (p Path) FormatPointer() string {
	var builder strings.Builder
	for _, segment := range p {
		builder.WriteString("/" + pointerEscaper.Replace(fmt.Sprint(segment)))
	}
	return builder.String()
}
