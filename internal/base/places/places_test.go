package places

import "testing"

func TestAPlaceIsFoundByAnyOfItsNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"tokyo": "Asia/Tokyo", "São Paulo": "America/Sao_Paulo", "England": "Europe/London", "pacific": "America/Los_Angeles",
		"Portland": "America/Los_Angeles", "Portland, Maine": "America/New_York", "adelaide australia": "Australia/Adelaide",
		"Nowhere, Japan": "Asia/Tokyo", "Nowhere, Australia": "", "Narnia": "", "the meeting india": "", "": "",
	} {
		if place, found := Find(name); found != (want != "") || (found && place.zone != want) {
			t.Errorf("%q is %+v", name, place)
		}
	}
	if russia, _ := Find("Russia"); russia.Name != "Moscow, Russia" {
		t.Errorf("a country with several zones is %q", russia.Name)
	}
}

func TestEveryPlaceHasAZoneThatLoads(t *testing.T) {
	t.Parallel()
	loaded := map[string]bool{}
	for name, place := range known() {
		if loaded[place.zone] {
			continue
		}
		if _, err := place.Zone(); err != nil || place.zone == "" {
			t.Errorf("%s: %v", name, err)
		}
		loaded[place.zone] = place.zone != ""
	}
}
