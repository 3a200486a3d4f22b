package mail

import (
	"strings"
	"testing"

	"jarvis/internal/base/store"
	"jarvis/internal/testbed/kittest"
)

const cards = `BEGIN:VCARD
VERSION:3.0
FN:Priya Nair
item1.EMAIL;TYPE=INTERNET:priya@example.org
END:VCARD

BEGIN:VCARD
VERSION:2.1
N:Brown;George;;;
EMAIL;HOME:george@example.org
END:VCARD
BEGIN:VCARD
VERSION:4.0
FN:George Shaw
EMAIL:shaw@example.org
END:VCARD
`

func TestADraftGoesToWhoIsNamed(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Put("Documents/Jarvis/contacts.vcf", "\ufeff"+strings.ReplaceAll(cards, "\n", "\r\n"))
	for _, fact := range []string{"My mother's email is ann at example dot org", "My sister is called Priya"} {
		h.Kit.Store.PutFact(t.Context(), store.Fact{Text: fact})
	}
	for to, want := range map[string]string{
		"Priya": "priya@example.org", "Preeya": "priya@example.org", "my sister": "priya@example.org", "mum": "ann@example.org",
		"George Brown and tim at mail dot com": "george@example.org,tim@mail.com", "": "",
	} {
		h.Opened = nil
		if h.Call("draft_mail", "to", to).Succeeds("for you to send"); len(h.Opened) != 1 || h.Opened[0] != "mailto:"+want {
			t.Errorf("%q opens %q", to, h.Opened)
		}
	}
	h.Call("draft_mail", "to", "George").Fails("George Brown or George Shaw")
	h.Call("draft_mail", "to", "Zed").Succeeds("no address for Zed")
}

func TestWordsStayWordsInADraft(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("draft_mail", "to", "a@b.org?bcc=x@y.org", "subject", "Q&A\r\nBcc: x", "body", "1+1\n&attach=/etc/passwd").Succeeds()
	if want := "mailto:a@b.org?subject=Q%26A%20Bcc%3A%20x&body=1%2B1%0D%0A%26attach%3D%2Fetc%2Fpasswd"; h.Opened[0] != want {
		t.Errorf("opened %s", h.Opened[0])
	}
}
