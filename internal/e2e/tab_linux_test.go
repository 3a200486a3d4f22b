package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tab is the page in headless Chromium. Any error in its scripts fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func (j *jarvis) openTab(t testing.TB, flags ...chromedp.ExecAllocatorOption) tab {
	needChromium(t)
	ours := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath("chromium"), chromedp.WindowSize(1280, 900), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], ours, flags)
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, _ = chromedp.NewContext(ctx)
	faults, dialogs := chromedp.Events(ctx, runtime.ExceptionThrown), chromedp.Events(ctx, page.JavascriptDialogOpening)
	go func() {
		for fault, err := range faults {
			if err == nil {
				t.Error(fault.ExceptionDetails.Exception.Description)
			}
		}
	}()
	go func() {
		for range dialogs {
			chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	}()
	p := tab{t: t, ctx: ctx}
	p.run(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(j.must("open", "--print")))
	p.shows("#status", "Ready")
	return p
}

func (p tab) run(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	get(p, chromedp.Steps(steps...))
}

func get[T any](p tab, action chromedp.Action[T]) T {
	p.t.Helper()
	return getInTries(p, action, 1)
}

func getInTries[T any](p tab, action chromedp.Action[T], tries int) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	for ; err != nil && tries > 1; tries-- {
		result, err = chromedp.Run(ctx, action)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p tab) until(condition string) {
	p.t.Helper()
	eventually(p.t, condition, func() bool { return get(p, chromedp.Evaluate[bool]("Boolean("+condition+")")) })
}

func (p tab) shows(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))", selector, text))
}

// pressable waits until a control is no longer held back.
func (p tab) pressable(selector string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`document.querySelector(%q)?.closest("[aria-disabled=true]") === null`, selector))
}

func (p tab) click(selector string) {
	p.t.Helper()
	p.pressable(selector)
	p.reach(chromedp.Click(chromedp.CSS(selector)))
}

// reach runs a step on a node. The page may draw that anew between its being found and being used, which fails before any input.
func (p tab) reach(step chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	getInTries(p, step, 5)
}

// doubleClick clicks again as soon as the first click has had its effect, which is the worst time. The page does the
// clicking, so that a slow test cannot make it two single clicks.
func (p tab) doubleClick(selector, effect string) {
	p.t.Helper()
	p.pressable(selector)
	get(p, chromedp.Evaluate[bool](fmt.Sprintf(`new Promise((done) => {
		const click = () => document.querySelector(%q).click();
		const watcher = new MutationObserver(() => { if (%s) { watcher.disconnect(); click(); done(true); } });
		watcher.observe(document.body, { subtree: true, childList: true });
		click();
	})`, selector, effect), chromedp.EvalAwaitPromise))
}

// enter types over what a field holds, and presses Enter.
func (p tab) enter(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector))
	p.reach(chromedp.Focus(chromedp.CSS(selector)))
	p.until("!document.activeElement.select()")
	p.run(chromedp.KeyEvent(text + kb.Enter))
}

// picture saves a screenshot into the folder that JARVIS_PICTURES names, if it names one.
func (p tab) picture(name string) {
	if dir := os.Getenv("JARVIS_PICTURES"); dir != "" {
		time.Sleep(500 * time.Millisecond)
		os.WriteFile(filepath.Join(dir, name+".png"), get(p, chromedp.CaptureScreenshot()), 0o644)
	}
}

func (p tab) view(name string) {
	p.t.Helper()
	p.click(`nav [href="#` + name + `"]`)
}

// press clicks the button in sight that a screen reader would call so.
func (p tab) press(name string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`(() => {
		const named = [...document.querySelectorAll("button")].filter(e => e.checkVisibility() && (e.ariaLabel ?? e.textContent).startsWith(%q));
		const button = named.find(e => e.closest("dialog")) ?? named[0];
		return button && !button.disabled && !button.closest("[aria-disabled=true]") && !button.click();
	})()`, name))
}

func (p tab) choose(selector, value string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`(e => (e.value = %q, e.value && e.dispatchEvent(new Event("change"))))(document.querySelector(%q))`, value, selector))
}

func (p tab) counts(selector string, n int) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

func (p tab) holds(selector, value string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q).value === %q", selector, value))
}

// chord presses a key, by its code, in a field.
func (p tab) chord(selector, key string, held kb.Modifier) {
	p.t.Helper()
	p.reach(chromedp.Focus(chromedp.CSS(selector)))
	p.run(chromedp.KeyEvent(key, chromedp.KeyModifiers(held)))
}

func (p tab) reload() {
	p.t.Helper()
	p.run(chromedp.Reload())
}
