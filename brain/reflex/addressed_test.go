package reflex

import "testing"

func TestOnlyARequestIsAddressed(t *testing.T) {
	t.Parallel()
	for plain, want := range map[string]bool{
		"what about tomorrow": true, "and in paris": true, "can you explain that": true, "who wrote it": true, "iska matlab batao": true,
		"i told jarvis about it": false, "can you pass the salt": false, "what do you want for dinner": false, "did you feed the cat": false,
		"we should leave soon": false, "thank you": false, "yes": false, "the meeting went well": false, "tumne khana khaya kya": false,
	} {
		if Addressed(plain, false) != want {
			t.Errorf("%q: want %v", plain, want)
		}
	}
	if !Addressed("the blue one", true) || !Addressed("yes", true) || Addressed("mum have you seen my keys", true) {
		t.Error("an answer to a question was misjudged")
	}
}
