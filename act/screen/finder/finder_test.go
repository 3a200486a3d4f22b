package finder

import (
	"image"
	"slices"
	"strings"
	"testing"

	"jarvis/act/desktop"
)

// laidOut makes a window of rows, in which "role:name" is a control, one in brackets is in a table's cell, and anything else is a text.
func laidOut(rows ...string) (all []desktop.Element) {
	for y, row := range rows {
		for x, cell := range strings.Split(row, "|") {
			e := desktop.Element{Name: cell, Bounds: image.Rect(0, 0, 90, 20).Add(image.Pt(100*x, 30*y))}
			if cell[0] == '[' {
				all = append(all, desktop.Element{Role: desktop.Item, Name: "cell", Bounds: e.Bounds})
			}
			if role, name, isControl := strings.Cut(strings.Trim(cell, "[]"), ":"); isControl {
				e.Role, e.Name = desktop.Role(role), name
			}
			all = append(all, e)
		}
	}
	return all
}

// finds checks where each description leads.
func finds(t *testing.T, scene Scene, kind Kind, places map[string][]image.Point) {
	t.Helper()
	for said, want := range places {
		if got := placesOf(scene.Find(said, kind)); !slices.Equal(got, want) {
			t.Errorf("%q is at %v, want %v", said, got, want)
		}
	}
}

func TestADescriptionFindsItsControl(t *testing.T) {
	t.Parallel()
	scene := In(laidOut(
		"First name|field:|Name|field:",
		"E-mail (optional)",
		"field:",
		"Size|option:|Small|option:|Large",
		"Red|checkbox:|Green|checkbox:",
		"Asha|link:Download|button:Edit",
		"Bob|link:Download|button:Edit",
		"button:Save|button:Save As…|button:Don't send|button:Buy now|button:Buy|button:+",
		"tab:Privacy|link:Privacy|button:Unsubscribe|button:Page 2|button:Terms & Conditions",
	))
	finds(t, scene, Anything, map[string][]image.Point{
		"the first name field": {{1, 0}}, "name box": {{3, 0}}, "the email field": {{0, 2}}, "the third text box": {{0, 2}}, "field 2": {{3, 0}},
		"Large": {{3, 3}}, "green": {{3, 4}}, "the second Download link": {{1, 6}}, "2nd download": {{1, 6}}, "the last Edit button": {{2, 6}},
		"Edit next to Asha": {{2, 5}}, "the download link in the Bob row": {{1, 6}}, "Edit": {{2, 5}, {2, 6}},
		"save": {{0, 7}}, "the button labelled Save As": {{1, 7}}, `the "Save As" button`: {{1, 7}}, "Buy now": {{3, 7}}, "Buy, please": {{4, 7}},
		"plus": {{5, 7}}, "the Privacy tab": {{0, 8}}, "Privacy link": {{1, 8}}, "page two": {{3, 8}}, "terms and conditions": {{4, 8}},
		"terms": {{4, 8}}, "privasy tab": {{0, 8}}, "doosra Download link": {{1, 6}},
		"send": nil, "subscribe": nil, "page three": nil, "the third Download link": nil, "Edit next to Chen": nil, "the Save field": nil,
	})
}

func TestARowAHeadingOrATextBesideItNarrowsADescription(t *testing.T) {
	t.Parallel()
	scene := In(laidOut(
		"item:Milk|[link:Remove]",
		"item:Q2",
		"item:Tea|[link:Remove]",
		"Billing",
		"field:Postcode",
		"Delivery",
		"field:Postcode|field:Range|field:Range (wide)",
		"Size|option:M Medium|option:L Large",
		"link:Inbox 12|Q3|button:Edit|Q4|button:Edit",
		"button:Order|button:Close|button:Settings",
	))
	finds(t, scene, Anything, map[string][]image.Point{
		"Remove in the third row": {{1, 2}}, "remove in row one": {{1, 0}}, "Remove in the last row": {{1, 2}}, "Remove in the second row": nil,
		"remove tea": {{1, 2}}, "the delivery postcode": {{0, 6}}, "billing postcode field": {{0, 4}}, "size medium": {{1, 7}},
		"large size": {{2, 7}}, "the x": {{1, 9}}, "the gear icon": {{2, 9}}, "range": {{1, 6}},
		"inbox on the page": {{0, 8}}, "edit next to Q4": {{4, 8}}, "billing order": nil, "do not remove tea": nil,
	})
}

func TestAnAbbreviationIsFoundAsItIsSaid(t *testing.T) {
	t.Parallel()
	scene := In(laidOut("Mobile no.|field:|Qty|field:", "link:‹ Prev|option:Dr. Rao|button:No thanks|link:Sun|link:Sunday"))
	finds(t, scene, Anything, map[string][]image.Point{
		"the mobile number box": {{1, 0}}, "mobile field": {{1, 0}}, "quantity field": {{3, 0}}, "previous": {{0, 1}}, "Doctor Rao": {{1, 1}},
		"Dr Rao": {{1, 1}}, "Sunday": {{4, 1}},
	})
	if got := placesOf(scene.Find("number", Buttons)); len(got) > 0 {
		t.Errorf("a refusal is taken for an abbreviation at %v", got)
	}
}

func TestANameIsFoundAsItIsReadAloud(t *testing.T) {
	t.Parallel()
	scene := In(laidOut("option:St. Paul|option:Elm St|option:Park Dr|option:15 min", "option:Name A-Z|option:Name Z–A",
		"button:Save changes|button:Plan|button:Do not send copy"))
	finds(t, scene, Anything, map[string][]image.Point{
		"Saint Paul": {{0, 0}}, "Elm Street": {{1, 0}}, "Park Drive": {{2, 0}}, "fifteen minutes": {{3, 0}},
		"name A to Z": {{0, 1}}, "name Z to A": {{1, 1}}, "save my changes": {{0, 2}}, "plan A": nil, "send a copy": nil,
	})
}

func TestANameIsFoundInAnotherOrderWithItsSignsAndContracted(t *testing.T) {
	t.Parallel()
	scene := In(laidOut("field:Phone (home)|field:Phone (work)|field:Filter tickets", "checkbox:C|checkbox:C++|checkbox:C#|option:5+ years",
		"checkbox:Do not call me|checkbox:I'm over 18|link:Acme home|link:Help"))
	finds(t, scene, Anything, map[string][]image.Point{
		"work phone": {{1, 0}}, "the filter": {{2, 0}}, "C": {{0, 1}}, "C plus plus": {{1, 1}}, "C sharp": {{2, 1}}, "C#": {{2, 1}},
		"five plus years": {{3, 1}}, "don't call me": {{0, 2}}, "call me": nil, "I am over eighteen": {{1, 2}}, "the Acme logo": {{2, 2}},
	})
	for label, want := range map[string]Grade{"Town/City:": Alike, "City or region *": Alike, "Not town/city": None, "City tax": Part} {
		if got := In(laidOut("field:"+label)).Find("city", Fields).Grade; got != want {
			t.Errorf("city has grade %d in %q, want %d", got, label, want)
		}
	}
	if m := scene.Find("work phone", Fields); m.Grade < Part {
		t.Errorf("all of a name's words have grade %d, too low to tell a field from text to type", m.Grade)
	}
}

func TestALabelMayFloatInItsFieldOrHaveASecondLine(t *testing.T) {
	t.Parallel()
	at := func(role desktop.Role, name string, x, y, height int) desktop.Element {
		return desktop.Element{Role: role, Name: name, Bounds: image.Rect(x, y, x+90, y+height), InPage: true}
	}
	scene := In([]desktop.Element{
		at(desktop.Field, "", 0, 0, 28), at(desktop.Label, "Holder", 2, 1, 10),
		at(desktop.Field, "", 100, 0, 28), at(desktop.Label, "Card #", 102, 1, 10),
		at(desktop.Label, "Nickname", 0, 90, 14), at(desktop.Label, "Others see it", 0, 104, 14), at(desktop.Field, "", 200, 90, 28),
		at(desktop.Label, "Delivery", 0, 180, 20), at(desktop.Label, "Tip of 15%", 0, 210, 20), at(desktop.Field, "", 300, 210, 20),
	})
	finds(t, scene, Fields, map[string][]image.Point{
		"holder": {{0, 0}}, "card number": {{1, 0}}, "nickname": {{2, 3}}, "tip of fifteen percent": {{3, 7}}, "delivery": nil,
	})
}

func TestAnOptionInAGridIsMeantBeforeTheHeadingOfItsColumn(t *testing.T) {
	t.Parallel()
	scene := In(laidOut("column:Skill|column:Poor|column:Good", "Writing|[option:]|[option:]", "Speaking|[option:]|[option:]"))
	if got := placesOf(scene.FindNear("good", "speaking")); !slices.Equal(got, []image.Point{{2, 2}}) {
		t.Errorf("it is at %v", got)
	}
}

func TestAFieldInATableGoesByItsColumnAndItsRow(t *testing.T) {
	t.Parallel()
	scene := In(laidOut("column:Owner|column:Price|column:Stock", "Asha|[field:]|[field:]", "Tom|[field:]|[field:]", "Note|field:"))
	finds(t, scene, Fields, map[string][]image.Point{
		"Tom's price": {{1, 2}}, "the stock for Tom": {{2, 2}}, "Asha’s stock": {{2, 1}}, "price": {{1, 1}, {1, 2}}, "Chen's price": nil,
	})
}

func TestHowAControlLooksAndWhereItIsDoNotHideIt(t *testing.T) {
	t.Parallel()
	all := laidOut("button:Tab search|button:Bookmark this tab", "link:Home|field:Search the site|button:|link:Help",
		"option:Day|option:Night", "Format|option:Short|option:Long", "button:Print|link:3|link:4|link:Help")
	for i := range all {
		all[i].InPage, all[i].View = i > 1, image.Rect(0, 0, 400, 150)
	}
	for said, want := range map[string][]image.Point{
		"the blue search button": {{2, 1}}, "bookmark": {{1, 0}}, "the one that says Print": {{0, 4}}, "large print": nil, "page four": {{2, 4}},
		"Help at the top right": {{3, 1}}, "the Help link in the footer": {{3, 4}}, "Help just above Format": {{3, 1}},
		"the second option next to Format": {{2, 3}}, "Home in the sidebar": {{0, 1}},
	} {
		if got := placesOf(In(all).Find(said, Anything)); !slices.Equal(got, want) {
			t.Errorf("%q is at %v, want %v", said, got, want)
		}
	}
}

func placesOf(m Match) (places []image.Point) {
	for _, e := range m.Elements {
		places = append(places, image.Pt(e.Bounds.Min.X/100, e.Bounds.Min.Y/30))
	}
	return places
}

func TestANumberIsReadAsItIsSaidOrMisheard(t *testing.T) {
	t.Parallel()
	for said, want := range map[string]int{"7": 7, "#12": 12, "number twenty one": 21, "for": 4, "Save": 0, "1.5": 0, "zero": 0} {
		if n, isNumber := Number(said); isNumber != (want > 0) || (isNumber && n != want) {
			t.Errorf("%q is %d, %v", said, n, isNumber)
		}
	}
}
