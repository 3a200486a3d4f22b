package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// reporting has a page tell what is done to each control that has an id.
const reporting = `<script>
	const idOf = (e) => e.target.closest("[id]")?.id;
	oninput = ({target: t}) => report(t.id + "=" + (t.type == "checkbox" || t.type == "radio" ? t.checked : t.value));
	onclick = (e) => { report(idOf(e) + "!"); if (e.target.href) e.preventDefault() };
	ondblclick = (e) => report(idOf(e) + "!!");
	oncontextmenu = (e) => { report(idOf(e) + "?"); e.preventDefault() };
	onsubmit = (e) => { report("submitted"); e.preventDefault() };
	addEventListener("focusin", (e) => report(e.target.id + " focused"));
</script>`

func openForm(t testing.TB, name string, env ...string) *browser {
	page, err := os.ReadFile("testdata/forms/" + name + ".html")
	if err != nil {
		t.Fatal(err)
	}
	return openPage(t, string(page)+reporting, env...)
}

// task is sentences, parted by "|", and what a page must then have reported. A report after "-" must not come, and the
// last reply must have the words after "~".
type task struct{ say, reports string }

func (b *browser) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reports = nil
}

func (j *jarvis) work(page *browser, tasks ...task) {
	for _, task := range tasks {
		page.forget()
		reply := j.tell(task.say)
		isMet := func(want string) bool {
			switch want[0] {
			case '-':
				return !within(200*time.Millisecond, func() bool { return page.reported(want[1:]) })
			case '~':
				return strings.Contains(reply, want[1:])
			}
			return within(5*time.Second, func() bool { return page.reported(want) })
		}
		if unmet := slices.DeleteFunc(strings.Split(task.reports, "|"), isMet); len(unmet) > 0 {
			j.t.Errorf("%q lacks %q; the reply is %q, and the page reported %q", task.say, unmet, reply, page.reports)
		}
	}
}

// tell types sentences, parted by "|", and gives the last reply.
func (j *jarvis) tell(sentences string) (reply string) {
	for sentence := range strings.SplitSeq(sentences, "|") {
		o := j.run("ask", "--quiet", sentence)
		reply = o.out + o.err
	}
	return reply
}

func TestAFormWithNoLabelsIsFilledInFromSentences(t *testing.T) {
	t.Parallel()
	newJarvis(t, plainVoice).start().work(openForm(t, "plain"),
		task{"type Priya in the first name field", "first=Priya"},
		task{"put McRae in last name and New Delhi in city", "last=McRae|city=New Delhi"},
		task{"choose Canada from the country list", "country=Canada"},
		task{"select Trinidad and Tobago", "country=Trinidad and Tobago"},
		task{"set quantity to three", "quantity=3"},
		task{`type "Ring twice, and wait" in the notes box`, "notes=Ring twice, and wait"},
		task{"choose Large", "large=true"},
		task{"tick Remember me and Subscribe, then press Save", "remember=true|subscribe=true|save!"},
		task{"tick Subscribe", "-subscribe=false"},
		task{"untick gift wrap and accept the terms and conditions", "gift=false|terms=true"},
		task{"turn on gift rap", "gift=true"},
		task{"click Save and close", "both!|-save!"},
		task{"clear the city field", "city="},
		task{"go into the first name field|next field", "first focused|last focused"},
		task{"put Pune in the city field and submit", "city=Pune|submitted"},
		task{"click Print", "-dont!|~Nothing in this window"},
		task{"click Refund and then click Save", "-save!|~greyed out|~not done the rest"},
		task{"type hunter2 in the password field", "-secret focused|~password"},
		task{"choose Peru from the country list, then press Save", "-save!|~has no Peru"},
		task{"click continue", "continue!"},
		task{"Coupon field mein SAVE10 likho", "coupon=SAVE10"},
		task{"click the place order button", "submitted"},
	)
}

func TestLongARichPageIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "rich"),
		task{"open the Privacy tab and turn on send usage data", "privacy!|track=true"},
		task{"enter asha@example.org as the email address", "mail=asha@example.org"},
		task{"type green tea in the search box", "query=green tea"},
		task{"set brightness to 80", "bright=80"},
		task{"turn on dark theme", "dark=true"},
		task{"switch on alerts", "alerts!"},
		task{"select No for insurance", "coverNo=true|-newsNo=true"},
		task{"choose Green from the colour dropdown", "green!"},
		task{"click the second Download link", "download2!"},
		task{"click the last download link", "download3!"},
		task{"click Edit next to Bob", "editBob!"},
		task{"click Edit", "~numbered|-editAsha!"},
		task{"three", "editChen!"},
		task{"click Download, then click Page two|the first one", "download1!|page2!"},
		task{"click Edit|double-click two", "editBob!!"},
		task{"right-click Gold plan", "card?"},
		task{"click plus", "plus!"},
		task{"press Delete account, then click the button labelled OK", "remove!|ok!"},
		task{"click Delete account and click No thanks", "no!"},
		task{"click Archive", "deep!"},
		task{"what can I say", "~Tick Send usage data|~Show numbers"},
	)
}

func TestLongAPageWithNoTreeIsWorkedByItsPixels(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "rich", withoutTree...),
		task{"click the second Download link", "download2!"},
		task{"click Download|three", "download3!"},
		task{"type green tea in the search the shop box", "query=green tea"},
	)
}

// sees waits until the window in front has a text, as its tree tells it.
func (j *jarvis) sees(sentences, text string) {
	j.t.Helper()
	reply, screen := j.tell(sentences), ""
	if !within(5*time.Second, func() bool {
		screen = j.run("do", "read_screen").out
		return strings.Contains(screen, text)
	}) {
		j.t.Errorf("after %q there is no %q; the reply is %q, and the window has %.1500s", sentences, text, reply, screen)
	}
}

func TestLongAnEditorAndItsDialogsAreWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, plainVoice).start()
	e := openEditor(j)
	saved := func(sentences, file, want string) {
		t.Helper()
		reply := j.tell(sentences)
		var got []byte
		if !within(5*time.Second, func() bool { got, _ = os.ReadFile(file); return string(got) == want }) {
			t.Errorf("after %q the file has %q; the reply is %q, and the window has %s", sentences, got, reply, j.run("do", "read_screen").out)
		}
	}
	saved("type cat and dog|save", e.file, "cat and dog")
	saved("select all, copy, press end, paste and save", e.file, "cat and dogcat and dog")
	saved("undo typing|save", e.file, "cat and dog")
	saved("go to the bottom|press backspace three times|again|save", e.file, "cat a")
	j.sees("choose Find and Replace from the Search menu", "Replace with")
	saved("put cat in search for and fox in replace with|press Replace|click Close|save", e.file, "fox a")
	j.sees("click the Edit menu and then click Preferences", "Show line numbers")
	j.sees("tick show line numbers", "Show line numbers")
	j.sees("open the Editor tab and set the tab width to 3", "] 3")
	j.sees("choose Insert Spaces from the tab mode list", "[choice Insert Spaces]")
	j.tell("close this window")
	awaitTitle(t, "letter.txt")
	contains(t, j.tell("save as, then cancel the dialog"), "Closed the dialog")
	awaitTitle(t, "letter.txt")
	j.sees("new tab", "Untitled")
	j.tell("tab one")
	awaitTitle(t, "letter.txt")
	j.tell("next tab and close tab")
	awaitTitle(t, "letter.txt")
	saved("save as, put copy.txt in the name field and press Save", strings.Replace(e.file, "letter", "copy", 1), "fox a")
}

func TestLongAFileManagerIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	j := newJarvis(t, plainVoice).start()
	for _, name := range []string{"Papers/report.pdf", "Papers/notes.txt", "Papers/Archive/old.txt"} {
		j.put(name, "x")
	}
	window(t, "Papers", "thunar", j.file("Papers"))
	exist := func(sentences, name string) {
		t.Helper()
		if reply := j.tell(sentences); !within(5*time.Second, func() bool { return exists(j.file(name)) }) {
			t.Errorf("after %q there is no %s; the reply is %q, and the window has %s", sentences, name, reply, j.run("do", "read_screen").out)
		}
	}
	j.sees("double-click Archive", "old.txt")
	j.sees("go back", "report.pdf")
	exist("right-click report.pdf, click Rename, put lease.pdf in the text box and press Rename", "Papers/lease.pdf")
	awaitTitle(t, "Papers")
	exist("drag notes.txt onto Archive", "Papers/Archive/notes.txt")
	exist("choose Create Folder from the File menu, type Bills in the name field and click Create", "Papers/Bills")
	awaitTitle(t, "Papers")
	exist("click lease.pdf, copy, double-click Bills and paste", "Papers/Bills/lease.pdf")
}

func TestLongAShopsPageIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "shop"),
		task{"fill in the given name with Anil", "given=Anil"},
		task{"enter O'Neill for family name", "family=O'Neill"},
		task{"Could you type 98765 43210 into the phone number box, please?", "phone=98765 43210"},
		task{"set date of birth to 03/05/1990", "born=1990-03-05"},
		task{"set date of birth to the twelfth of June 1985", "born=1985-06-12"},
		task{"change the language to Tamil", "language=Tamil"},
		task{"pick Pineapple from the toppings list", "toppings=Pineapple"},
		task{"select March from the month dropdown and 2028 from the year dropdown", "month=March|year=2028"},
		task{"set the month to May", "month=May"},
		task{"check the phone calls box", "calls=true|-post=true"},
		task{"uncheck phone calls and check post", "calls=false|post=true"},
		task{"click Choose plan under Pro", "pro!"},
		task{"hit the first choose plan button", "basic!"},
		task{"expand more options, then type FRIEND in the referral code field", "referral=FRIEND"},
		task{"write see you soon in the message box", "wrote see you soon"},
		task{"in the card holder field type A Kumar", "holder=A Kumar"},
		task{"go to the basket", "basket!"},
		task{"click on help and support", "help!"},
		task{"tick I agree", "agree=true|-policy!"},
		task{"open the privacy policy link", "policy!"},
		task{"reject all", "reject!"},
		task{"untick I agree and submit the form", "submitted"},
		task{"scroll up to given name and clear the given name field", "given="},
		task{"press the Create account button.", "register!"},
	)
}

func TestLongABoardOfCardsIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "board"),
		task{"drag Fix login bug to In progress", "login in doing|~Done"},
		task{"drag write release notes to locked area", "~no change"},
		task{"drag and drop write release notes into the Done column", "notes in done|~Done"},
		task{"group by assignee", "group=Assignee"},
		task{"choose title Z to A from the group by list", "group=Title Z–A"},
		task{"choose Ideas from the from board list", "source=Ideas"},
		task{"go back to boards", "boards!"},
		task{"click terms of service|go back to the top", "terms!|at the top|-best!"},
	)
}

func TestLongASettingsPageIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "settings"),
		task{"change my display name to Meera K", "display=Meera K"},
		task{"put example.org in the website field", "site=example.org"},
		task{"type I like tea in the about you box", "about=Hello. I like tea"},
		task{"set the time zone to Pacific time", "zone=Pacific Time (US)"},
		task{"from the time zone list choose India", "zone=India Standard Time"},
		task{"select friends only", "friends=true"},
		task{"click the Nobody radio button", "none=true"},
		task{"turn weekly summary off", "weekly=false"},
		task{"enable offers from partners", "offers=true"},
		task{"tick the first checkbox", "commentsMail=true"},
		task{"enter 34 in age, 560001 in zip code and Mee in nickname", "age=34|zip=560001|nick=Mee"},
		task{"choose Export data from the Actions menu", "export!"},
		task{"click Actions, then Export data", "export!"},
		task{"click change picture", "avatar!"},
		task{"click the Advanced button", "gear!"},
		task{"go to Billing", "billing!"},
		task{"open Security", "security!"},
		task{"Please press update profile.", "submitted"},
		task{"click sign out", "out!"},
		task{"Discard dabao", "reset!"},
	)
}

func TestLongAnAdminPageIsWorkedFromSentences(t *testing.T) {
	inSuite(t, "long")
	newJarvis(t, plainVoice).start().work(openForm(t, "admin"),
		task{"go to inbox", "inbox!"},
		task{"take me to orders", "orders!"},
		task{"type Rao in the search box and click the blue search button", "query=Rao|find!"},
		task{"sort the table by user", "byName!"},
		task{"click Delete in the second row and then click Delete", "dropBob!|sure!|-dropChen!"},
		task{"click Delete for Bob and dismiss the popup", "dropBob!|stay!|-sure!"},
		task{"close the dialog", "~no dialog"},
		task{"next to Q3, click Delete", "dropChen!"},
		task{"tick Newsletter", "news=true"},
		task{"pick Apple and Plum from the fruit list", "Apple+Plum"},
		task{"set opens to half past six in the evening", "opens=18:30"},
		task{"type 5551234 in work phone", "work=5551234"},
		task{"choose March from the month list and select 15 in the day dropdown", "month=Mar|day=15"},
		task{"under Delivery, put Pune in city", "delivery=Pune|-billing focused"},
		task{"enter Goa as the billing city", "billing=Goa"},
		task{"click Next, then type Acme Tools in company", "company=Acme Tools"},
		task{"save and continue", "saveOn!"},
		task{"click Next and type two words", "~in no field"},
	)
}
