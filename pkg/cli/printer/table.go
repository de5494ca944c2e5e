package printer

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// EmptyValue is the text of a cell without a value, so that scripts can split each row at whitespace.
const EmptyValue = "-"

// columnPadding is the number of spaces between columns, as in kubectl.
const columnPadding = 3

// Table is a list of rows. It replaces text/tabwriter, which counts the escape sequence of a color as width.
type Table [][]Cell

// NewTable returns a table whose first row is headers.
func NewTable(headers ...string) Table {
	row := make([]Cell, len(headers))
	for index, header := range headers {
		row[index] = NewCell(header)
	}
	return Table{row}
}

// PrintAligned prints the rows with aligned columns.
func (t Table) PrintAligned(out io.Writer) {
	widths := map[int]int{}
	for _, row := range t {
		for column, cell := range row {
			widths[column] = max(widths[column], utf8.RuneCountInString(cell.Text))
		}
	}
	buffered := bufio.NewWriter(out)
	defer buffered.Flush()
	for _, row := range t {
		var line strings.Builder
		for column, cell := range row {
			line.WriteString(cell.FormatFor(out))
			line.WriteString(strings.Repeat(" ", widths[column]+columnPadding-utf8.RuneCountInString(cell.Text)))
		}
		fmt.Fprintln(buffered, strings.TrimRight(line.String(), " "))
	}
}
