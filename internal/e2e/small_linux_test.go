package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"jarvis/installer/models"
	"jarvis/internal/testbed/paper"
)

const smolSettings = "[speak]\nvoice = 'system'\nmuted = true\n[model]\nlocal = 'smollm2-1.7b'\n"

// withSmolLM gives it the real SmolLM2-1.7B, and starts it.
func (j *jarvis) withSmolLM() *jarvis {
	cache, _ := models.Open()
	j.withModel()
	j.env = append(j.env, "JARVIS_MODELS="+cache.Dir, "OMP_WAIT_POLICY=active")
	j.must("models", "get", "--convert", "smollm2-1.7b")
	return j.start()
}

func (j *jarvis) reply(request string) string {
	text := j.response("--yes", request).Text
	j.t.Logf("%s → %s", request, text)
	return text
}

func TestLongSmolLMRemembersCorrectsUsesAndForgetsAFact(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, smolSettings).withSmolLM()
	j.reply("You ought to know that my brother lives in Leeds.")
	j.reply("Actually my brother lives in Cardiff, not Leeds.")
	j.reply("new conversation")
	if answer := j.reply("I'm visiting my brother. Which city do I buy a ticket to?"); !strings.Contains(answer, "Cardiff") {
		t.Error("the corrected fact was not used")
	}
	j.reply("There's no need to keep where my brother lives any more, drop it from your memory.")
	if answer := j.reply("Which city does my brother live in?"); strings.Contains(answer, "Cardiff") || strings.Contains(answer, "Leeds") {
		t.Error("the fact is still known")
	}
}

var leasePages = []string{
	"This agreement is made between the landlord and the tenant of Flat 4, Mill Lane. It begins on the first of March.",
	"The rent is 1,150 pounds a month, and is due on the third day. Late rent bears interest of two percent.",
	"The deposit is 1,300 pounds. It is held in a protected scheme, and is returned within ten days.",
	"The landlord keeps the roof, the boiler and the drains in repair. The tenant replaces bulbs and fuses.",
	"One cat may be kept. Dogs and reptiles are not allowed without consent in writing.",
	"The tenant pays for gas, water and electricity. The landlord pays for the lift and the stairs.",
	"Either side may end the tenancy by giving eleven weeks' notice in writing, by recorded post.",
	"Guests may stay for up to nine nights. The flat may not be sublet.",
	"Bicycles go in the yard. The car may stand in bay 17 only.",
	"Disputes go to a mediator first. This agreement is under the law of England.",
}

func TestLongSmolLMAnswersFromTheRightPageOfAPDF(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, smolSettings).withSmolLM()
	var pages []string
	for i, page := range leasePages {
		pages = append(pages, page+strings.Repeat(fmt.Sprintf("\nThe parties have read clause %d and agree to be bound by it.", i+1), 12))
	}
	j.put("Downloads/Lease 2027.pdf", string(paper.PDF(pages...)))
	contains(t, j.reply("What does the lease in Downloads say about notice?"), "eleven weeks", "Lease 2027.pdf, page 7")
	contains(t, j.reply("According to the lease in Downloads, where do I park the car?"), "17", "page 9")
}

// Each has one faulty line.
var buggyScripts = []struct{ name, script, prints string }{
	{"avg", "def average(xs):\n    return sum(xs) / len(x)\n\nprint(average([2, 4, 9]))\n", "5.0"},
	{"last", "def last(items):\n    return items[len(items)]\n\nprint(last(['a', 'b', 'c']))\n", "c"},
	{"ages", "ages = {'ann': 31, 'bo': 27}\nfor name, age in ages:\n    print(name, age)\n", "ann 31"},
	{"even", "def is_even(n)\n    return n % 2 == 0\n\nprint(is_even(10))\n", "True"},
	{"cart", "cart = []\nfor price in (3, 8):\n    cart.add(price)\nprint(sum(cart))\n", "11"},
}

func TestLongSmolLMMendsMostBugsOnTheScreenAndAdmitsTheRest(t *testing.T) {
	inSuite(t, "long")
	j := newCoder(t, smolSettings).withSmolLM()
	mended := 0
	for _, bug := range buggyScripts {
		name := "code/" + bug.name + ".py"
		j.put(name, bug.script)
		editor := window(t, bug.name+".py", "GSETTINGS_BACKEND=memory", "mousepad", "--disable-server", j.file(name))
		answer := j.reply("Fix the bug on my screen")
		editor.Kill()
		now, _ := os.ReadFile(j.file(name))
		switch {
		case strings.Contains(answer, "It runs now: “"+bug.prints):
			mended++
		case string(now) != bug.script || !strings.Contains(answer, "left it as it was"):
			t.Errorf("%s is now %q", name, now)
		}
	}
	if mended < 3 {
		t.Errorf("only %d were mended", mended)
	}
}
