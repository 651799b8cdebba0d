package vfs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 256 << 20

// The reasons for which a Disk refuses a file.
var (
	ErrOutside    = errors.New("it lies outside the repository")
	ErrTooLarge   = fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	ErrNotRegular = errors.New("it is not a regular file")
)

// Disk is the FS of the real files, confined to the repository and the paths that the user gave.
type Disk struct {
	dir     string   // the working directory, without symbolic links
	allowed []string // likewise: the repository, then what the command line names
	// configured are the outside folders that only the configuration names, and confinement is the folder to which
	// they are limited, if any.
	configured  []string
	confinement string
	realDirs    sync.Map // a folder's path -> that without symbolic links
}

// NewDisk opens the repository around a working directory.
func NewDisk(dir string) (*Disk, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	return &Disk{dir: dir, allowed: []string{repositoryOf(dir)}}, nil
}

// repositoryOf gives the nearest folder with a .git, or else the start itself.
func repositoryOf(start string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return start
		}
	}
}

// Root gives the name of the repository's root: ".", "..", and so on.
func (d *Disk) Root() string { return d.Name(d.allowed[0]) }

// RootOf gives the root of the repository that holds a name, or the name itself if it is in none.
func (d *Disk) RootOf(name string) string {
	if root := d.Root(); Within(name, root) {
		return root
	}
	return d.Name(repositoryOf(d.Path(name)))
}

// Name turns a path, as the user would type it, into a name.
func (d *Disk) Name(path string) string {
	if relative, err := filepath.Rel(d.dir, d.Path(path)); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Path gives the absolute path of a name.
func (d *Disk) Path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	if filepath.Separator == '/' && fs.ValidPath(name) && name != "." && d.dir != "/" { // nothing to clean
		return d.dir + "/" + name
	}
	return filepath.Join(d.dir, name)
}

// resolve follows a name's links, and refuses it if they lead outside.
func (d *Disk) resolve(op, name string) (string, fs.FileInfo, error) {
	resolved, info, err := d.follow(d.Path(name))
	if err == nil && !d.mayRead(name, resolved) {
		err = ErrOutside
	}
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		} else if !errors.Is(err, ErrOutside) { // EvalSymlinks puts its own name before "too many links"
			err = errors.New(strings.TrimPrefix(err.Error(), "EvalSymlinks: "))
		}
		return "", nil, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return resolved, info, nil
}

// followFolders resolves the links in all of a path but its last part.
func (d *Disk) followFolders(path string) (string, error) {
	dir, base := filepath.Split(path)
	realDir, ok := d.realDirs.Load(dir)
	if !ok {
		var err error
		if realDir, err = d.realFolder(filepath.Clean(dir)); err != nil {
			return "", err
		}
		d.realDirs.Store(dir, realDir)
	}
	if realDir.(string) == strings.TrimSuffix(dir, string(filepath.Separator)) {
		return path, nil
	}
	return filepath.Join(realDir.(string), base), nil
}

// realFolder is filepath.EvalSymlinks, but does not look again at the folders above one that is no link.
func (d *Disk) realFolder(dir string) (string, error) {
	if dir != filepath.Dir(dir) {
		if resolved, err := d.followFolders(dir); err == nil {
			if info, err := os.Lstat(resolved); err == nil && info.Mode().Type() == fs.ModeDir {
				return resolved, nil
			}
		}
	}
	return filepath.EvalSymlinks(dir)
}

func (d *Disk) follow(path string) (string, fs.FileInfo, error) {
	resolved, err := d.followFolders(path)
	if err != nil {
		return "", nil, err
	}
	info, err := os.Lstat(resolved)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return resolved, info, err
	}
	if resolved, err = filepath.EvalSymlinks(resolved); err != nil {
		return "", nil, err
	}
	info, err = os.Lstat(resolved)
	return resolved, info, err
}

// ReadFile implements FS.
func (d *Disk) ReadFile(name string) ([]byte, error) {
	if resolved, err := d.followFolders(d.Path(name)); err == nil && d.mayRead(name, resolved) {
		if data, ok := readPlainFile(resolved); ok {
			return data, nil
		}
	}
	resolved, info, err := d.resolve("read", name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: ErrNotRegular}
	case info.Size() > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: name, Err: tooLarge(resolved)}
	}
	return os.ReadFile(resolved)
}

// TooLargeError is ErrTooLarge with the start of the file, which may show what it holds.
type TooLargeError struct{ Head []byte }

func (*TooLargeError) Error() string { return ErrTooLarge.Error() }
func (*TooLargeError) Unwrap() error { return ErrTooLarge }

func tooLarge(path string) error {
	const headSize = 4 << 20
	file, err := os.Open(path)
	if err != nil {
		return ErrTooLarge
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headSize)) // a shorter head will do
	return &TooLargeError{Head: head[:bytes.LastIndexAny(head, "\n,")+1]}
}

// ReadDir implements FS.
func (d *Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	resolved, info, err := d.resolve("list", name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "list", Path: name, Err: errors.New("it is not a folder")}
	}
	d.realDirs.Store(d.Path(name)+separator, resolved) // its files are about to be read
	return os.ReadDir(resolved)
}

// Stat implements FS.
func (d *Disk) Stat(name string) (fs.FileInfo, error) {
	resolved, info, err := d.resolve("open", name)
	if err != nil {
		return nil, err
	}
	return realInfo{info, resolved, !within(resolved, d.allowed...)}, nil
}
