package fs

import (
	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	js "github.com/gonode/gonode/runtime/engine"
)

type constant struct {
	name  string
	value int
}

func (m *module) newConstants() js.Value {
	constants := m.rt.On(m.rt.Create(nil))
	for _, c := range append([]constant{
		{"UV_FS_SYMLINK_DIR", 1}, {"UV_FS_SYMLINK_JUNCTION", 2}, {"UV_FS_O_FILEMAP", 0},
		{"UV_DIRENT_UNKNOWN", 0}, {"UV_DIRENT_FILE", 1}, {"UV_DIRENT_DIR", 2}, {"UV_DIRENT_LINK", 3},
		{"UV_DIRENT_FIFO", 4}, {"UV_DIRENT_SOCKET", 5}, {"UV_DIRENT_CHAR", 6}, {"UV_DIRENT_BLOCK", 7},
		{"O_RDONLY", unix.O_RDONLY}, {"O_WRONLY", unix.O_WRONLY}, {"O_RDWR", unix.O_RDWR}, {"S_IFMT", unix.S_IFMT},
		{"S_IFREG", unix.S_IFREG}, {"S_IFDIR", unix.S_IFDIR}, {"S_IFCHR", unix.S_IFCHR}, {"S_IFBLK", unix.S_IFBLK},
		{"S_IFIFO", unix.S_IFIFO}, {"S_IFLNK", unix.S_IFLNK}, {"S_IFSOCK", unix.S_IFSOCK}, {"O_CREAT", unix.O_CREAT},
		{"O_EXCL", unix.O_EXCL}, {"O_NOCTTY", unix.O_NOCTTY}, {"O_TRUNC", unix.O_TRUNC}, {"O_APPEND", unix.O_APPEND},
		{"O_DIRECTORY", unix.O_DIRECTORY}, {"O_NOFOLLOW", unix.O_NOFOLLOW}, {"O_SYNC", unix.O_SYNC}, {"O_DSYNC", unix.O_DSYNC},
		{"O_NONBLOCK", unix.O_NONBLOCK}, {"S_IRWXU", unix.S_IRWXU}, {"S_IRUSR", unix.S_IRUSR}, {"S_IWUSR", unix.S_IWUSR},
		{"S_IXUSR", unix.S_IXUSR}, {"S_IRWXG", unix.S_IRWXG}, {"S_IRGRP", unix.S_IRGRP}, {"S_IWGRP", unix.S_IWGRP},
		{"S_IXGRP", unix.S_IXGRP}, {"S_IRWXO", unix.S_IRWXO}, {"S_IROTH", unix.S_IROTH}, {"S_IWOTH", unix.S_IWOTH},
		{"S_IXOTH", unix.S_IXOTH}, {"F_OK", unix.F_OK}, {"R_OK", unix.R_OK}, {"W_OK", unix.W_OK},
		{"X_OK", unix.X_OK},
		{"UV_FS_COPYFILE_EXCL", disk.CopyExclusive}, {"COPYFILE_EXCL", disk.CopyExclusive},
		{"UV_FS_COPYFILE_FICLONE", disk.CopyClone}, {"COPYFILE_FICLONE", disk.CopyClone},
		{"UV_FS_COPYFILE_FICLONE_FORCE", disk.CopyCloneForce}, {"COPYFILE_FICLONE_FORCE", disk.CopyCloneForce},
	}, systemConstants()...) {
		constants.Constant(c.name, js.Int(c.value))
	}
	return constants.Object
}
