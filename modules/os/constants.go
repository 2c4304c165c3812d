package os

import (
	"maps"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/process"
	js "github.com/gonode/gonode/runtime/engine"
)

const errnoNames = `E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD
	ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EDQUOT EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ
	EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET
	ENETUNREACH ENFILE ENOBUFS ENODATA ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSR ENOSTR
	ENOSYS ENOTCONN ENOTDIR ENOTEMPTY ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOVERFLOW EPERM EPIPE EPROTO EPROTONOSUPPORT
	EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ESTALE ETIME ETIMEDOUT ETXTBSY EWOULDBLOCK EXDEV`

// A system has only some of these.
const signalNames = `SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGIOT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2 SIGPIPE
	SIGALRM SIGTERM SIGCHLD SIGSTKFLT SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ SIGVTALRM SIGPROF
	SIGWINCH SIGIO SIGPOLL SIGPWR SIGINFO SIGSYS`

func (m module) constants() js.Value {
	constants := m.rt.On(m.rt.Create(nil))
	group := func(title string, names []string, number func(name string) (int, bool)) *js.Object {
		members := m.rt.On(m.rt.Create(nil))
		for _, name := range names {
			if n, ok := number(name); ok {
				members.Constant(name, js.Int(n))
			}
		}
		constants.Value(title, members.Object)
		return members.Object
	}
	from := func(numbers map[string]int) func(string) (int, bool) {
		return func(name string) (int, bool) {
			n, ok := numbers[name]
			return n, ok
		}
	}
	constants.Constant("UV_UDP_REUSEADDR", js.Int(4))
	group("dlopen", slices.Sorted(maps.Keys(loaderFlags())), from(loaderFlags()))

	// Each of these shares its number with another name on some system.
	errnos := map[string]int{"ENOTSUP": int(unix.ENOTSUP), "EOPNOTSUPP": int(unix.EOPNOTSUPP), "EWOULDBLOCK": int(unix.EWOULDBLOCK)}
	for n := range 256 {
		errnos[unix.ErrnoName(syscall.Errno(n))] = n
	}
	group("errno", strings.Fields(errnoNames), from(errnos))
	m.rt.Freeze(group("signals", strings.Fields(signalNames), func(name string) (int, bool) {
		signal := process.SignalNumber(name)
		return int(signal), signal != 0
	}))

	priorities := strings.Fields("PRIORITY_LOW PRIORITY_BELOW_NORMAL PRIORITY_NORMAL PRIORITY_ABOVE_NORMAL PRIORITY_HIGH PRIORITY_HIGHEST")
	group("priority", priorities, func(name string) (int, bool) {
		return []int{19, 10, 0, -7, -14, -20}[slices.Index(priorities, name)], true
	})
	return constants.Object
}
