package spoken

import "testing"

func TestOnlySpellingsThatNoEarTellsApartSoundTheSame(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"gift rap", "Gift wrap."}: true, {"log in", "Login"}: true, {"write", "right"}: true, {"Phillip", "Filip"}: true,
		{"15", "fifteen"}: true, {"fifteen", "fifty"}: false, {"plan", "plane"}: false, {"three", "tree"}: false, {"Tim", "Tom"}: false,
	} {
		if SoundTheSame(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
