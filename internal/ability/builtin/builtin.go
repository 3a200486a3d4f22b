// Package builtin links the abilities that Jarvis comes with.
package builtin

import (
	_ "jarvis/act/apps"
	_ "jarvis/act/calendar"
	_ "jarvis/act/clock"
	_ "jarvis/act/code"
	_ "jarvis/act/convert"
	_ "jarvis/act/files"
	_ "jarvis/act/guide"
	_ "jarvis/act/keyboard"
	_ "jarvis/act/mail"
	_ "jarvis/act/mouse"
	_ "jarvis/act/music"
	_ "jarvis/act/news"
	_ "jarvis/act/notes"
	_ "jarvis/act/reader"
	_ "jarvis/act/rewrite"
	_ "jarvis/act/screen"
	_ "jarvis/act/system"
	_ "jarvis/act/verbs"
	_ "jarvis/act/web"
	_ "jarvis/brain/assistant"
	_ "jarvis/brain/memory"
)
