package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestNoGrantReachesWhatIsHiddenOrLetsWhatIsFrozenBeChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	for _, file := range []string{".env", ".git/config", "data/a.csv", "deploy/keys/id_rsa", "deploy/run.py", "main.py"} {
		os.MkdirAll(filepath.Dir(at(file)), 0o700)
		os.WriteFile(at(file), nil, 0o600)
	}
	job := Job{Hidden: []string{at(".env"), at("deploy/keys/id_rsa")}, Frozen: []string{at(".git")}}
	want := []grant{
		{path: at(".git"), access: reading}, {path: at("data"), access: writing}, {path: at("deploy/keys"), access: adding},
		{path: at("deploy/run.py"), access: writing}, {path: at("deploy"), access: adding}, {path: at("main.py"), access: writing},
		{path: dir, access: adding},
	}
	if got, err := job.grantsIn(dir); !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, _ := (Job{}).grantsIn(dir); !slices.Equal(got, []grant{{path: dir, access: writing}}) {
		t.Errorf("with nothing to shield: %v", got)
	}
}

func TestTheShieldHoldsWhereThereIsASandboxAndIsSeenToFailWithout(t *testing.T) {
	t.Parallel()
	if err := tryShield(t.Context(), true); err == nil {
		t.Error("it held with no sandbox")
	}
	if err := Probe(t.Context()); err != nil {
		t.Skip(err)
	}
	if err := ProbeShield(t.Context()); err != nil {
		t.Error(err)
	}
}
