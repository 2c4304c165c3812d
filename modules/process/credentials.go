package process

import (
	"fmt"
	"os"
	"os/user"
	"slices"
	"strconv"
	"syscall"

	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineCredentials() {
	rt := m.rt
	for _, id := range []struct {
		name, kind string
		get        func() int
		set        func(int) error
	}{
		{"uid", "User", os.Getuid, syscall.Setuid}, {"euid", "User", os.Geteuid, syscall.Seteuid},
		{"gid", "Group", os.Getgid, syscall.Setgid}, {"egid", "Group", os.Getegid, syscall.Setegid},
	} {
		m.LazyMethod("get"+id.name, 0, func(js.Call) js.Value { return js.Int(id.get()) })
		m.ownerOnly("set"+id.name, 1, func(c js.Call) js.Value {
			return m.changed("set"+id.name, id.set(m.checkID(c.Argument(0), "id", id.kind)))
		})
	}
	m.LazyMethod("getgroups", 0, func(js.Call) js.Value {
		groups, _ := os.Getgroups()
		if !slices.Contains(groups, os.Getegid()) {
			groups = append(groups, os.Getegid())
		}
		list := rt.NewArray()
		for _, group := range groups {
			js.Push(list, js.Int(group))
		}
		return list
	})
	m.ownerOnly("setgroups", 1, func(c js.Call) js.Value {
		var groups []int
		for i, group := range rt.CheckArray(c.Argument(0), "groups") {
			groups = append(groups, m.checkID(group, fmt.Sprintf("groups[%d]", i), "Group"))
		}
		return m.changed("setgroups", syscall.Setgroups(groups))
	})
	m.ownerOnly("initgroups", 2, m.initgroups)
	m.LazyMethod("umask", 1, func(c js.Call) js.Value {
		if c.Argument(0) == js.Undefined {
			mask := syscall.Umask(0o077)
			syscall.Umask(mask)
			return js.Int(mask)
		}
		if !rt.OwnsProcess {
			panic(m.notOwner("Setting process.umask()"))
		}
		return js.Int(syscall.Umask(rt.CheckFileMode(c.Argument(0), "mask")))
	})
}

func (m *Module) changed(call string, err error) js.Value {
	if err != nil {
		panic(m.rt.SystemError(err, call))
	}
	return js.Undefined
}

// checkID takes the number or the name of a "User" or a "Group".
func (m *Module) checkID(v js.Value, name, kind string) int {
	if js.IsNumber(v) {
		return m.rt.CheckUint32(v, name)
	}
	if !js.IsString(v) {
		panic(m.rt.InvalidArgType(name, v, "number", "string"))
	}
	var found string
	if kind == "Group" {
		if group, err := user.LookupGroup(v.String()); err == nil {
			found = group.Gid
		}
	} else if account, err := user.Lookup(v.String()); err == nil {
		found = account.Uid
	}
	id, err := strconv.Atoi(found)
	if err != nil {
		panic(m.rt.Error("ERR_UNKNOWN_CREDENTIAL", "%s identifier does not exist: %s", kind, v))
	}
	return id
}

func (m *Module) initgroups(c js.Call) js.Value {
	if who := c.Argument(0); !js.IsNumber(who) && !js.IsString(who) {
		panic(m.rt.InvalidArgType("user", who, "number", "string"))
	}
	groups := []int{m.checkID(c.Argument(1), "extraGroup", "Group")}
	if account, err := user.LookupId(strconv.Itoa(m.checkID(c.Argument(0), "user", "User"))); err == nil {
		ids, _ := account.GroupIds()
		for _, text := range ids {
			id, _ := strconv.Atoi(text)
			groups = append(groups, id)
		}
	}
	return m.changed("initgroups", syscall.Setgroups(groups))
}
