package files

import (
	"path"

	"jarvis/internal/ability"
)

// fillFolder joins a new folder's name to the place that is said for it.
func fillFolder(r *ability.Request) (ability.Command, bool) {
	take := func(role ability.Role) string {
		from, to := r.Find(role)
		if r.Take(from, to); to == 0 {
			return ""
		}
		return r.Text[r.Tokens[from].Start:r.Tokens[to-1].End]
	}
	return ability.Calling("file.folder", "make_folder", pathParams{Path: path.Join(take(ability.Place), take(ability.Text))}), true
}
