package screen

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/lang"
)

const (
	// comingTime is how long a step waits for its control, which the step before it may be bringing up.
	comingTime = 3 * time.Second
	// effectTime is how long a program may take to show what was done to it.
	effectTime = 1500 * time.Millisecond
	// betweenLooks spares the program, which answers each look itself.
	betweenLooks = 40 * time.Millisecond
)

// step is one deed in a window that has passed the rules.
type step struct {
	family
	desktop.Input
	caller *act.Caller
	seen   []desktop.Element // at its last look
}

// planStep plans a deed for the control that a description means. That is looked for only after any question, since a
// control can vanish or be covered while one is open.
func (f family) planStep(ctx context.Context, caller *act.Caller, aim target, question *lang.Message, deed deed) (act.Plan, error) {
	if _, isNumber := finder.Number(aim.said); caller.Follows && !caller.Model && !isNumber && aim.said != "" {
		f.awaitControl(ctx, aim, comingTime)
	}
	in, err := f.Session.InputFor(ctx, caller)
	if err != nil {
		return act.Plan{}, err
	}
	return in.Propose(question, desktop.Element{}, func(ctx context.Context) (act.Result, error) {
		if in.Desktop.FocusedID() != in.Window.ID {
			return act.Result{}, replies.Say("click.covered").Err()
		}
		reply, err := deed(ctx, &step{family: f, Input: in, caller: caller})
		if err == nil {
			f.Session.Mean(desktop.Window{}) // it may open a dialog
		}
		return act.Result{Reply: reply}, err
	}), nil
}

// plainStep makes the user's tool for a deed that names no control.
func (f family) plainStep(name, description string, question, done *lang.Message, do func(*step, context.Context) error) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: name, Description: description, Risk: act.Medium, UserOnly: true, Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, _ act.None) (act.Plan, error) {
			return f.planStep(ctx, caller, target{}, question, func(ctx context.Context, s *step) (lang.Phrase, error) { return done, do(s, ctx) })
		},
	})
}

type deed func(ctx context.Context, s *step) (reply lang.Phrase, err error)

// target is a description, and the kind of control that it is to be of.
type target struct {
	said string
	kind finder.Kind
}

// awaitControl reports whether the window in front comes to have a control. What only its pixels could show is not waited for.
func (f family) awaitControl(ctx context.Context, aim target, limit time.Duration) (isThere bool) {
	d, err := f.Session.Settled(ctx)
	return err == nil && look(ctx, limit, func() bool {
		w := d.Focused()
		all := desktop.Survey(ctx, d, w, desktop.Everywhere)
		scene := finder.In(all)
		isThere = slices.ContainsFunc(append(finder.Names(aim.said), aim.said), func(name string) bool {
			return scene.Find(name, aim.kind).Grade > finder.None
		})
		return isThere || (w.ID != 0 && (len(all) == 0 || (aim.kind == nil && sparse(all, w))))
	}) && isThere
}

// look reports whether a condition comes true within a time.
func look(ctx context.Context, limit time.Duration, condition func() bool) bool {
	isFirst := true
	return desktop.Await(ctx, limit, func() bool {
		mayLook := isFirst || act.Sleep(ctx, betweenLooks) == nil
		isFirst = false
		return mayLook && condition()
	})
}

func (s *step) survey(ctx context.Context, reach desktop.Reach) finder.Scene {
	s.seen = desktop.Survey(ctx, s.Desktop, s.Window, reach)
	return finder.In(s.seen)
}

// inTree looks beyond what is in view only if that has no sure match.
func (s *step) inTree(ctx context.Context, aim target) finder.Match {
	shown := s.survey(ctx, desktop.InView).Find(aim.said, aim.kind)
	isText := shown.Grade > finder.None && shown.Elements[0].Role == desktop.Label
	if shown.Grade == finder.Whole && !shown.Partial && !isText {
		return shown
	}
	anywhere := s.survey(ctx, desktop.Everywhere).Find(aim.said, aim.kind)
	isBetter := anywhere.Grade > shown.Grade || (anywhere.Grade == shown.Grade && isText && anywhere.Elements[0].Role != desktop.Label)
	if isBetter || anywhere.Partial {
		return anywhere
	}
	return shown
}

func (s *step) inPixels(ctx context.Context, said string) ([]desktop.Element, error) {
	read, err := s.recognise(ctx, s.Desktop, cmp.Or(s.Window.Bounds, desktop.Bounds(s.Desktop)), s.seen)
	for _, bare := range finder.BareNames(said) {
		if found := bare.Among(inPhrases(read, bare.Name, true)); len(found) > 0 {
			return found, nil
		}
	}
	return nil, err
}

// seek gives the one control that is meant, in view.
func (s *step) seek(ctx context.Context, aim target) (desktop.Element, error) {
	if e, isNumber, err := s.numbered(ctx, aim.said); isNumber {
		return e, err
	}
	found := s.inTree(ctx, aim).Elements
	if len(found) == 0 && (aim.kind == nil || sparse(s.seen, s.Window)) {
		var err error
		if found, err = s.inPixels(ctx, aim.said); err != nil && len(s.seen) == 0 {
			return desktop.Element{}, err
		}
	}
	return s.one(ctx, aim.said, found)
}

// one takes the only one that was found, or the one that the user has picked of them.
func (s *step) one(ctx context.Context, said string, found []desktop.Element) (desktop.Element, error) {
	if offered, pick := s.board.now().controls, int(s.caller.Picked()); pick > 0 && pick <= len(offered) {
		if i := slices.IndexFunc(found, func(e desktop.Element) bool { return isSameOrReread(e, offered[pick-1]) }); i >= 0 {
			found = found[i : i+1]
		}
	}
	switch {
	case len(found) == 0:
		return desktop.Element{}, replies.Say("click.missing").Text("name", said).Err()
	case len(found) > 1:
		return desktop.Element{}, s.which(ctx, said, found)
	case found[0].Disabled && found[0].Role != desktop.Label:
		return desktop.Element{}, replies.Say("click.disabled").Text("name", said).Err()
	}
	s.board.hideFor(s.caller)
	return s.reveal(ctx, found[0], said)
}

// which numbers the controls that fit, and asks.
func (s *step) which(ctx context.Context, said string, found []desktop.Element) error {
	if !slices.ContainsFunc(found, isInView) {
		if _, err := s.reveal(ctx, found[0], said); err != nil {
			return err
		}
		if now := finder.In(desktop.Survey(ctx, s.Desktop, s.Window, desktop.Everywhere)).Find(said, kindOf(found)); now.Elements != nil {
			found = now.Elements
		}
	}
	m := marking{window: s.Desktop.Focused(), controls: found}
	var choices []act.Choice
	var lines []lang.Phrase
	for i, place := range places(found) {
		lines = append(lines, lang.Join(" ", lang.Text("#"+strconv.Itoa(i+1)), place))
	}
	for i := range found {
		choices = append(choices, act.Choice{Name: lang.Text(strconv.Itoa(i + 1)), Pick: int64(i + 1)})
	}
	if s.caller.Model || s.board.show(s.Desktop, m, numberPieces(s.Desktop, found)) != nil {
		s.board.keep(m)
		listed := replies.Ask("click.several").Text("name", said).With("places", lang.Join("; ", lines...))
		return act.Quoting(act.Which(listed, choices))
	}
	return act.Which(replies.Ask("click.numbered").Text("name", said), choices)
}

func isInView(e desktop.Element) bool { return !e.Hidden }

func kindOf(elements []desktop.Element) (kind finder.Kind) {
	for _, e := range elements {
		kind = append(kind, e.Role)
	}
	return kind
}

// numberFor reads a number, if numbers are in use. The model's have a "#", and need not be shown.
func (f family) numberFor(caller *act.Caller, said string) (m marking, n int, isNumber bool) {
	m = f.board.now()
	n, isNumber = finder.Number(said)
	return m, n, isNumber && (m.isShown || m.usedBy == caller || (strings.HasPrefix(said, "#") && m.controls != nil))
}

// numbered gives the control that a number stands for, if it is still where it was.
func (s *step) numbered(ctx context.Context, said string) (e desktop.Element, isNumber bool, err error) {
	m, n, isNumber := s.numberFor(s.caller, said)
	switch {
	case !isNumber || m.window.ID != s.Window.ID:
		return e, false, nil
	case n > len(m.controls):
		return e, true, replies.Say("numbers.none_such").Int("number", n).Err()
	}
	e = m.controls[n-1]
	if e.Role != desktop.Label { // one that was read in the pixels is in no tree
		now, exists := s.now(ctx, e)
		if !exists || now.Name != e.Name || (e.Handle == nil && now.Bounds != e.Bounds) {
			return e, true, replies.Say("numbers.stale").Int("number", n).Err()
		}
		e = now
	}
	e, err = s.one(ctx, said, []desktop.Element{e})
	return e, true, err
}

// now gives a control as it is by now. With no handle, that is the nearest one like it.
func (s *step) now(ctx context.Context, e desktop.Element) (desktop.Element, bool) {
	if e.Handle != nil {
		return e.Handle.Now(ctx)
	}
	alike := slices.DeleteFunc(desktop.Survey(ctx, s.Desktop, s.Window, desktop.Everywhere), func(other desktop.Element) bool {
		return other.Role != e.Role || (other.Name != e.Name && other.Bounds != e.Bounds)
	})
	if len(alike) == 0 {
		return e, false
	}
	distance := func(other desktop.Element) int { return length(other.Bounds.Min.Sub(e.Bounds.Min)) }
	return slices.MinFunc(alike, func(a, b desktop.Element) int { return distance(a) - distance(b) }), true
}

func length(p image.Point) int { return max(p.X, -p.X) + max(p.Y, -p.Y) }

// becomes reports whether a control comes to meet a condition, or goes, as one does whose change has led on.
func (s *step) becomes(ctx context.Context, e desktop.Element, condition func(desktop.Element) bool) bool {
	return look(ctx, effectTime, func() bool {
		now, exists := s.now(ctx, e)
		return !exists || condition(now)
	})
}
