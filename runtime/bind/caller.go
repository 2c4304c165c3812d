package bind

import "strings"

// CalledByPackage reports whether the running script is under node_modules. Node keeps some
// deprecation warnings from users who could not act on them.
func (r *Realm) CalledByPackage() bool {
	caller := r.Frames(1)
	return len(caller) > 0 && strings.Contains(strings.ReplaceAll(caller[0].File, `\`, "/"), "/node_modules/")
}
