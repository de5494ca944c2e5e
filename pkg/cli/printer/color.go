package printer

import (
	"io"
	"os"
	"runtime"

	"golang.org/x/term"

	"kubectl-bridge/pkg/gitlab/health"
)

// Color is the parameter of an ANSI SGR escape sequence. The zero value is the terminal's default color.
type Color string

// The colors.
const (
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
)

// Cell is text with an optional color.
type Cell struct {
	Text  string
	Color Color
}

// NewCell returns a cell without a color.
func NewCell(text string) Cell {
	return Cell{Text: text}
}

// NewColoredCell returns a cell with color.
func NewColoredCell(text string, color Color) Cell {
	return Cell{Text: text, Color: color}
}

// NewStateCell returns a cell with the name and the color of a health state.
func NewStateCell(state health.State) Cell {
	return NewColoredCell(string(state), getStateColor(state))
}

// FormatFor returns the text without unprintable characters, and with its color if out supports colors.
func (c Cell) FormatFor(out io.Writer) string {
	text := ReplaceUnprintable(c.Text)
	if c.Color == "" || !supportsColor(out) {
		return text
	}
	return "\x1b[" + string(c.Color) + "m" + text + "\x1b[0m"
}

func getStateColor(state health.State) Color {
	switch {
	case state == health.Ready:
		return Green
	case state.IsBroken():
		return Red
	}
	return Yellow
}

// IsTerminal reports whether stream is a file that refers to a terminal.
func IsTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

func supportsColor(out io.Writer) bool {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	// The legacy Windows console prints escape sequences literally. Windows Terminal sets WT_SESSION.
	if runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" {
		return false
	}
	return IsTerminal(out)
}
