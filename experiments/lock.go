package experiments

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// Every process that works in a run folder holds a shared lock on the store's
// lock file. Whoever finds it free writes in the plan file whose folder it is.
const (
	lockFile = "lock"
	planFile = "plan"
)

// Occupy makes dir this plan's run folder until release is called. It refuses a
// folder that [Claim] refuses, or in which another plan is running; shards of one
// plan may share it. [Plan.Execute] occupies the folder by itself, so this is for
// a caller that goes on to write there.
func (p *Plan) Occupy(dir string) (release func(), err error) {
	s, id := storeIn(dir), p.identity()
	if err := Claim(dir); err != nil {
		return nil, err
	}
	if err := s.takeIfFree(id); err != nil {
		return nil, err
	}
	if release, err = s.share(); err != nil {
		return nil, err
	}
	if holder, err := os.ReadFile(s.file(planFile)); err == nil && string(holder) != id {
		release()
		return nil, fmt.Errorf("another run is using %s; wait until it ends, or choose another folder with --out", dir)
	}
	return release, nil
}

// identity is the same for plans that give the same run and report.
func (p *Plan) identity() string {
	jobs := make([]string, len(p.Run.Entries))
	for i, e := range p.Run.Entries {
		jobs[i] = e.Scenario + e.Log + e.Detector + e.Key.Log + e.Key.Detector
	}
	return hash(p.Run.Name, p.Run.Rule, jobs)
}

func (s store) file(name string) string { return filepath.Join(string(s), name) }

// foreign reports whether the store's folder holds files that no run put there.
func (s store) foreign() bool {
	files, err := os.ReadDir(string(s))
	return err != nil || len(files) > 0 && !slices.ContainsFunc(files, func(f fs.DirEntry) bool { return f.Name() == lockFile })
}

// lock opens its file for writing, as NFS demands for an exclusive lock.
func (s store) lock() *flock.Flock {
	return flock.New(s.file(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// takeIfFree gives the folder to a plan if no process is working there, and
// clears away what killed ones left.
func (s store) takeIfFree(plan string) error {
	if err := os.MkdirAll(string(s), 0o777); err != nil {
		return err
	}
	lock := s.lock()
	defer lock.Close()
	if free, err := lock.TryLock(); !free {
		return unlessLockless(err)
	}
	dir := filepath.Dir(string(s))
	return errors.Join(
		removeTemporary(dir, 0), removeTemporary(filepath.Join(dir, "figures"), 0), removeTemporary(string(s), 2),
		atomicfile.WriteUnsynced(s.file(planFile), []byte(plan)))
}

// share keeps the folder from being taken until release is called.
func (s store) share() (release func(), err error) {
	lock := s.lock()
	return func() { _ = lock.Close() }, unlessAbsent(unlessLockless(lock.RLock()))
}

// unlessLockless lets a run go on where the file system has no locks, as on some clusters.
func unlessLockless(err error) error {
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
		return nil
	}
	return err
}

// removeTemporary removes the half-written files in dir, and down to depth folders below it.
func removeTemporary(dir string, depth int) error {
	files, err := os.ReadDir(dir)
	for i := 0; i < len(files) && err == nil; i++ {
		if path := filepath.Join(dir, files[i].Name()); atomicfile.IsTemporary(files[i].Name()) {
			err = unlessAbsent(os.Remove(path))
		} else if files[i].IsDir() && depth > 0 {
			err = removeTemporary(path, depth-1)
		}
	}
	return unlessAbsent(err)
}
