package files

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/paper"
)

func utf16In(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
}

func TestTextIsReadAndEditedAsItWasSaved(t *testing.T) {
	t.Parallel()
	ways := map[string]func(string) string{
		"Unix line ends":       plainLines,
		"UTF-8 with a mark":    func(text string) string { return "\ufeff" + text },
		"UTF-16 little-endian": utf16In(unicode.LittleEndian),
		"UTF-16 big-endian":    utf16In(unicode.BigEndian),
	}
	h := newHomeWithUndo(t)
	for way, save := range ways {
		name := "मेरी फ़ाइलें/" + way + ".txt"
		h.Put(name, save("नमस्ते café\r\nline two\r\n"))
		h.Call("read_file", "path", "~/"+name).Gives("नमस्ते café\nline two\n").IsOutside(true)
		h.Allow("edit_file", "path", name, "old", "café\nline", "new", "chai\nrow").Succeeds()
		h.Holds(name, save("नमस्ते chai\r\nrow two\r\n"))
	}
}

func TestWhatIsNotTextIsNotRead(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Put("a.png", "\x89PNG\x00\x00")
	h.Put("latin.txt", "caf\xe9")
	h.Put("big.txt", strings.Repeat("x", maxText+1))
	reasons := map[string]string{
		"a.png":     "is a binary file, not text",
		"latin.txt": "an old encoding",
		"big.txt":   "has 1.0 MB, and the limit is 1 MB",
		"~":         "is a folder, not a file",
		"a.png/b":   "a.png is a file, not a folder",
	}
	for path, reason := range reasons {
		h.Call("read_file", "path", path).Fails(reason)
	}
	h.Call("read_file", "path", "nothing").Fails().Says(local("~/nothing does not exist."), local("~/nothing maujood nahi hai."))
}

func TestAPrivateKeyIsNotReadWhateverItsName(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.Put("backup.txt", "notes\n-----BEGIN OPENSSH PRIVATE KEY-----\nabc")
	h.Call("read_file", "path", "backup.txt").IsRefused("holds a private key")
	h.Call("write_file", "path", "backup.txt", "content", "new").IsDeclined().Shows("-(45 bytes that are not shown)\n@@ line 1\n+new")
}

func TestAnEmptyFileIsSaidToBeEmpty(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for _, content := range []string{"", "\n"} {
		h.Put("empty.txt", content)
		h.Call("read_file", "path", "empty.txt").Gives(content).Says("The file is empty.", "File khaali hai.")
	}
}

func TestTheModelReadsALongFileByPagesAndTheUserAtOnce(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	text := strings.Repeat("क", 2000) + "the end"
	h.Put("long.txt", text)
	h.Call("read_file", "path", "long.txt").Gives(text)

	h.Caller.Model = true
	first := h.Call("read_file", "path", "long.txt").Succeeds("page 1 of 2").Omits("the end")
	last := h.CallJSON("read_file", `{"path":"long.txt","page":2}`).Gives("the end")
	if !first.More || last.More {
		t.Errorf("more follows the first page: %v, and the last: %v", first.More, last.More)
	}
	h.CallJSON("read_file", `{"path":"long.txt","page":3}`).Fails("the last is 2")
}

func TestAPDFThatIsLongGivesTheModelThePassageThatIsAskedAbout(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	padding := strings.Repeat("\nThe parties agree to all of this.", 30)
	lease := paper.PDF("The rent is 900."+padding, "Pets are welcome."+padding, "Give six weeks' notice."+padding)
	h.Put("Downloads/Lease 2027.pdf", string(lease))
	h.Caller = act.Caller{Model: true, Words: "what does the lease in Downloads say about notice?"}
	got := h.Call("read_file", "path", "~/Downloads/lease.txt").Succeeds("(page 3) Give six weeks").Omits("Pets")
	if source := got.Source.In(lang.English); source != "That is from Lease 2027.pdf, page 3." {
		t.Errorf("the source is %q", source)
	}
	h.Put("scan.pdf", string(paper.PDF("")))
	h.Call("read_file", "path", "scan.pdf").Fails("may be a scan")
}
