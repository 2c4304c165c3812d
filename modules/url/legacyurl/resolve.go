package legacyurl

import (
	"cmp"
	"slices"
	"strings"
)

// Resolve returns the URL that ref names when it is found at u.
func (u URL) Resolve(ref URL) URL {
	u.Hash = ref.Hash
	switch {
	case ref.String() == "":
		return u
	case ref.Slashes && ref.Protocol == "":
		if ref.Protocol = u.Protocol; slashed(ref.Protocol) && ref.Hostname != "" && ref.Pathname == "" {
			ref.Pathname = "/"
		}
		return ref
	case ref.Protocol != "" && ref.Protocol != u.Protocol:
		if slashed(ref.Protocol) {
			if ref.Host == "" && ref.Protocol != "file:" {
				host, path, _ := strings.Cut(strings.TrimLeft(ref.Pathname, "/"), "/")
				ref.Host, ref.Hostname, ref.Pathname = host, host, withPrefix("/", cmp.Or(path, "/"))
			}
			ref.Slashes, ref.HasHost = ref.Slashes || u.Slashes, true
		}
		return ref
	}
	return u.merge(ref)
}

func segments(path string) []string {
	if path == "" {
		return nil
	}
	return strings.Split(path, "/")
}

func startsAtRoot(path []string) bool { return len(path) > 0 && path[0] == "" }

// hostIntoPath makes the host the first segment of path. In a URL such as mailto:a@b/c, ".." can replace it.
func (u *URL) hostIntoPath(path []string) []string {
	host := u.Host
	u.Host, u.Hostname, u.Port = "", "", ""
	switch {
	case host == "":
		return path
	case startsAtRoot(path):
		path = path[1:]
	}
	return slices.Insert(path, 0, host)
}

// hostFromPath undoes hostIntoPath.
func (u *URL) hostFromPath(path []string) []string {
	u.Host, u.Hostname, u.HasHost = "", "", true
	if len(path) == 0 || startsAtRoot(path) {
		return path
	}
	host := path[0]
	if parts := strings.Split(host, "@"); len(parts) > 1 && parts[0] != "" {
		u.Auth, u.HasAuth, host = parts[0], true, parts[1]
	}
	u.Host, u.Hostname = host, host
	return path[1:]
}

// merge resolves a reference that has no other protocol.
func (u URL) merge(ref URL) URL {
	path, refPath := segments(u.Pathname), segments(ref.Pathname)
	replaces := ref.Host != "" || startsAtRoot(refPath)
	anchored := replaces || startsAtRoot(path) || u.Host != "" && ref.Pathname != ""
	rooted := anchored
	hostInPath := u.Protocol != "" && !slashed(u.Protocol)
	if hostInPath {
		path = u.hostIntoPath(path)
		if ref.Protocol != "" {
			refPath = ref.hostIntoPath(refPath)
			ref.HasHost, u.Auth, u.HasAuth = false, "", false
		}
		rooted = rooted && (startsAtRoot(path) || startsAtRoot(refPath))
	}

	switch {
	case replaces:
		if ref.HasHost {
			if u.Host != ref.Host {
				u.Auth, u.HasAuth = "", false
			}
			u.Host, u.Hostname, u.Port, u.HasHost = ref.Host, ref.Hostname, ref.Port, true
		}
		path, u.Search = refPath, ref.Search
	case len(refPath) > 0:
		path, u.Search = append(path[:max(len(path)-1, 0)], refPath...), ref.Search
	case ref.Search != "":
		if u.Search = ref.Search; hostInPath {
			u.hostFromPath(path)
		}
		return u
	}
	if len(path) == 0 {
		u.Pathname = ""
		return u
	}

	last := path[len(path)-1]
	directory := last == "" || (last == "." || last == "..") && (u.Host != "" || len(path) > 1)
	path = removeDots(path, !anchored)
	if rooted && !startsAtRoot(path) {
		path = slices.Insert(path, 0, "")
	}
	if directory && !strings.HasSuffix(strings.Join(path, "/"), "/") {
		path = append(path, "")
	}
	wasRooted := startsAtRoot(path)
	if hostInPath {
		path = u.hostFromPath(path)
	}
	if !wasRooted && u.Host != "" && len(path) > 0 {
		path = slices.Insert(path, 0, "")
	}
	u.Pathname, u.Slashes = strings.Join(path, "/"), u.Slashes || ref.Slashes
	if ref.Auth != "" {
		u.Auth, u.HasAuth = ref.Auth, true
	}
	return u
}

// removeDots works in place.
func removeDots(path []string, mayClimb bool) []string {
	kept := path[:0]
	for _, segment := range path {
		switch {
		case segment == ".":
		case segment == ".." && len(kept) > 0 && kept[len(kept)-1] != "..":
			kept = kept[:len(kept)-1]
		case segment != ".." || mayClimb:
			kept = append(kept, segment)
		}
	}
	return kept
}
