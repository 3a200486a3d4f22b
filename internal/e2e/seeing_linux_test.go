package e2e

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
)

// withoutTree makes GTK and Chromium publish no accessibility tree.
var withoutTree = []string{"NO_AT_BRIDGE=1", "ACCESSIBILITY_ENABLED=0"}

// checkShare lets a few labels be missed, since OCR is never perfect.
func checkShare(t *testing.T, labels []string, works func(label string) bool) {
	missed := slices.DeleteFunc(slices.Clone(labels), works)
	t.Logf("%d of %d labels found and clicked; missed %q", len(labels)-len(missed), len(labels), missed)
	if 100*len(missed) > 15*len(labels) {
		t.Fail()
	}
}

func pointer(t *testing.T) (at image.Point) {
	fmt.Sscanf(on(t, "xdotool", "getmouselocation"), "x:%d y:%d", &at.X, &at.Y)
	return at
}

func TestAGTKProgramsControlsAreClickedByItsTreeAndByOCR(t *testing.T) {
	t.Parallel()
	clickInPreferences(t, "Show line numbers", "Wrap long lines")
}

// These are all the texts on the page.
func TestLongTheLabelsOfAGTKProgramAreFound(t *testing.T) {
	inSuite(t, "long")
	clickInPreferences(t, "Display", "Show line numbers", "Display whitespace", "Display line endings", "Long line margin at column",
		"Highlight current line", "Highlight matching brackets", "Wrap long lines", "Font", "Monospace Regular",
		"Use system monospace font", "Color Scheme", "View", "Editor", "Window", "File", "Plugins")
}

// clickInPreferences checks a click in Mousepad's preferences by the tree against where OCR sees the label, and the other way round.
func clickInPreferences(t *testing.T, labels ...string) {
	clicks := map[string][]image.Point{}
	for way, env := range map[string][]string{"tree": nil, "OCR": withoutTree} {
		t.Run(way, func(t *testing.T) {
			j := newJarvis(t, plainVoice).start()
			window(t, "Preferences", append(env, "GSETTINGS_BACKEND=memory", "mousepad", "--disable-server", "--preferences")...)
			if tree := strings.Contains(j.do(event.OK, "read_screen"), "[checkbox"); tree != (way == "tree") {
				t.Fatalf("the tree is there: %v", tree)
			}
			for _, label := range labels {
				if o := j.run("do", "click_element", params("name", label)); o.code != 0 {
					t.Logf("%s: %s", label, o.out)
					continue
				}
				clicks[label] = append(clicks[label], pointer(t))
			}
		})
	}
	checkShare(t, labels, func(label string) bool {
		c := clicks[label]
		return len(c) == 2 && c[0].Sub(c[1]).In(image.Rect(-120, -6, 120, 7))
	})
}

const shop = `<nav style="background:#223;padding:12px;color:#fff"><a href=# style="color:#fff">Catalogue</a> &emsp;
	<a href=# style="color:#9cf">Order history</a> &emsp; <b>Help centre</b></nav>
	<h2><span>Delivery details</span></h2><p><span>Parcels leave on weekdays.</span></p>
	<p><label><input type=checkbox> Gift wrap</label> &emsp; <label><input type=radio> Express post</label> &emsp;
	<input placeholder="Voucher code">
	<table border=1 cellpadding=6 style="border-collapse:collapse"><tr><th>Product<th>Quantity<tr><td>Green tea<td>Two boxes</table>
	<p><button style="background:#07c;color:#fff;border:0;padding:8px">Place order</button> <button>Cancel</button>
	<button style="background:#c22;color:#fff">Empty basket</button>
	<p><a href=#>Terms of sale</a> &emsp; <small style="color:#777">Prices include tax</small> &emsp;
	<button>Edit</button> &emsp; <button>Edit</button>
	<script>onclick = (e) => {
		e.preventDefault();
		report((e.target.placeholder || e.target.closest("label")?.innerText || e.target.innerText).trim())
	}</script>`

func TestAPagesControlsAreClickedByItsTreeAndByOCR(t *testing.T) {
	t.Parallel()
	clickInShop(t, "Order history", "Place order")
}

func TestLongTheLabelsOfAPageInChromiumAreFound(t *testing.T) {
	inSuite(t, "long")
	clickInShop(t, "Catalogue", "Order history", "Help centre", "Delivery details", "Parcels leave on weekdays.", "Gift wrap",
		"Express post", "Product", "Quantity", "Green tea", "Two boxes", "Place order", "Cancel", "Empty basket", "Terms of sale",
		"Prices include tax", "Voucher code")
}

// clickInShop must not mute Jarvis, whose replies would then be notices that OCR reads too.
func clickInShop(t *testing.T, labels ...string) {
	for way, env := range map[string][]string{"tree": nil, "OCR": withoutTree} {
		t.Run(way, func(t *testing.T) {
			j, page := newJarvis(t, plainVoice).start(), openPage(t, shop, env...)
			text := j.do(event.OK, "read_screen")
			inOrder := strings.Index(text, "Delivery") < strings.Index(text, "Place order")
			if strings.Contains(text, "[link Catalogue]") != (way == "tree") || !inOrder {
				t.Fatalf("read %s", text)
			}
			contains(t, j.do(event.Failed, "click_element", params("name", "edit")), "several things match")
			contains(t, j.do(event.OK, "find_text_on_screen", params("search_text", "green tea")), `"Green tea" at `)
			checkShare(t, labels, func(label string) bool {
				clicked := j.run("do", "click_element", params("name", label)).code == 0
				return clicked && within(10*time.Second, func() bool { return page.reported(label) })
			})
			if page.reported("Edit") {
				t.Error("it guessed between two buttons")
			}
		})
	}
}
