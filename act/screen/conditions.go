package screen

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/ability"
)

// conditions let a wording that has other uses be a command while the screen shows what it names.
var conditions = map[string]ability.Condition{
	"numbers": func(_ context.Context, kit *ability.Kit, _ ability.Slots) bool {
		return familyOf(kit).board.now().isShown
	},
	"grid": func(_ context.Context, kit *ability.Kit, _ ability.Slots) bool {
		m := familyOf(kit).board.now()
		return m.isShown && m.grids != nil
	},
	"control": showing("name", finder.Alike, controlRoles),
	"button":  showing("name", finder.Alike, finder.Buttons),
	// One word is more often the answer to a question.
	"wordy_button": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		const most = 4
		n := len(act.WordsIn(slots["name"]))
		if n < 2 || n > most {
			return false
		}
		m := familyOf(kit).glance(ctx).scene.Find(slots["name"], finder.Kind{desktop.PushButton, desktop.Link})
		return m.Grade == finder.Whole || m.IsQualified
	},
	"column":     showing("name", finder.Alike, finder.Kind{desktop.Column}),
	"whole_text": showing("name", finder.Whole, finder.Anything),
	// What may be only a remark must replace nothing.
	"empty_field": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		m := familyOf(kit).glance(ctx).scene.Find(slots["field"], finder.Kind{desktop.Field})
		return m.Grade >= finder.Part && !m.IsQualified && m.Elements[0].Text == ""
	},
	// One word of a longer name is more often the end of the text: "type I am in town".
	"named_field": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		f, said := familyOf(kit), slots["field"]
		if f.isShownNumber(said) {
			return true
		}
		m := f.glance(ctx).scene.Find(said, finder.Fields)
		return m.Grade >= finder.Alike || (m.Grade == finder.Part && !m.IsQualified && finder.WordsInName(said) > 1)
	},
	// In a longer one, the same words ask for a correction.
	"short_field": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		m := familyOf(kit).glance(ctx).scene.Find(slots["field"], finder.Kind{desktop.Field})
		return m.Grade >= finder.Alike && !m.Elements[0].Multiline
	},
	"page_tab": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		m := familyOf(kit).glance(ctx).scene.Find(strconv.Quote(slots["name"]), finder.Kind{desktop.Tab})
		return m.Grade == finder.Whole && m.Elements[0].InPage
	},
	"search_field": func(ctx context.Context, kit *ability.Kit, _ ability.Slots) bool {
		m := familyOf(kit).glance(ctx).scene.Find(wording.Search, finder.Kind{desktop.Field})
		return m.Grade >= finder.Part && m.Elements[0].InPage
	},
	"control_like": showing("name", finder.Part, controlRoles),
	"group": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		m := familyOf(kit).glance(ctx).scene.FindNear(slots["option"], slots["list"])
		return m.Grade >= finder.Part && m.Elements[0].Role == desktop.Option
	},
	"box":        showing("name", finder.Part, finder.Boxes),
	"field":      showing("field", finder.Alike, finder.Fields),
	"field_like": showing("field", finder.Part, finder.Fields),
	"list":       showing("list", finder.Alike, finder.Anything),
	"text":       showing("name", finder.Part, finder.Anything),
	"listed":     isListed,
	"option": func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		return showing("option", finder.Alike, controlRoles)(ctx, kit, slots) || showing("option", finder.Part, finder.Boxes)(ctx, kit, slots) ||
			isListed(ctx, kit, slots)
	},
}

func isListed(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
	return len(listsOffering(ctx, familyOf(kit).glance(ctx).elements, slots["option"])) > 0
}

var controlRoles = slices.Concat(finder.Fields, finder.Boxes, finder.Buttons,
	finder.Kind{desktop.Link, desktop.Tab, desktop.Menu, desktop.MenuItem, desktop.Item})

func showing(slot string, least finder.Grade, kind finder.Kind) ability.Condition {
	return func(ctx context.Context, kit *ability.Kit, slots ability.Slots) bool {
		f, said := familyOf(kit), slots[slot]
		if f.isShownNumber(said) {
			return true
		}
		scene := f.glance(ctx).scene
		lacks := func(name string) bool { return scene.Find(name, kind).Grade < least }
		return !lacks(said) || (slices.Equal(kind, finder.Boxes) && !slices.ContainsFunc(finder.Names(said), lacks))
	}
}

func (f family) isShownNumber(said string) bool {
	_, isNumber := finder.Number(said)
	return isNumber && f.board.now().isShown
}

// glance is the window in front as it was a moment ago, which serves all the readings of one sentence.
type glance struct {
	mu   sync.Mutex
	at   time.Time
	seen sight
}

type sight struct {
	elements []desktop.Element
	scene    finder.Scene
}

func (f family) glance(ctx context.Context) sight {
	const fresh = 100 * time.Millisecond
	g := f.glanced
	g.mu.Lock()
	defer g.mu.Unlock()
	if d, err := f.Session.Desktop(); err == nil && time.Since(g.at) > fresh {
		elements := desktop.Survey(ctx, d, d.Focused(), desktop.Everywhere)
		g.seen, g.at = sight{elements: elements, scene: finder.In(elements)}, time.Now()
	}
	return g.seen
}
