package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to obey escape codes, which old ones can't.
func enableEscapes(out *os.File) bool {
	var mode uint32
	handle := windows.Handle(out.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
