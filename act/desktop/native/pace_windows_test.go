package native

import "testing"

func TestOnlyNotepadIsTypedIntoSlowlyAndSlowestAfterAWord(t *testing.T) {
	letter, space := pauseAfter('a', "Notepad"), pauseAfter(' ', "notepad")
	if letter == 0 || space <= letter || pauseAfter('a', "winword") != 0 {
		t.Errorf("got %v and %v", letter, space)
	}
}
