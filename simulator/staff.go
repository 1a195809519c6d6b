package simulator

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models"
)

// staff holds the resources of a run. All versions of the model share them,
// which is how queues carry across a drift.
type staff struct {
	names eventlog.Names
	pools []*pool
	// crews and teams are keyed by what they consist of.
	crews map[string]*crew
	teams map[string]*team
}

// A pool is every resource that any version gives a pool of this name.
type pool struct {
	name      string
	resources []int32 // codes in staff.names
	busy      bitset
	working   int // how many are busy
	teams     []*team

	// The queue now, and the spell for which it has not been empty.
	waiting int
	spell   spell
	worst   spell
	// worked and offered are milliseconds of work done and of capacity.
	worked, offered float64
}

// A spell is a time during which some task always waited for a pool.
type spell struct{ firstCase, cases, longestQueue int }

// A crew is a pool as one version sees it: its first Size resources, with that
// version's speed and hours.
type crew struct {
	models.Pool
	pool *pool
	// reopens is when the engine has arranged to look at the crew again.
	reopens int64
}

// A team is the crews that may do a task, and the tasks that wait for them.
type team struct {
	crews []*crew
	queue fifo[queued]
}

// A queued entry is void once its item has another ticket.
type queued struct {
	item   *workItem
	ticket int64
}

// A task is what the staff need to know of a node that does work.
type task struct {
	activity int32
	team     *team // nil for a task that needs no resource
}

func newStaff() staff { return staff{crews: map[string]*crew{}, teams: map[string]*team{}} }

// compileCrews gives a version its crews, and returns them by name.
func (c *compiler) compileCrews(p *program) map[string]*crew {
	crews := map[string]*crew{}
	for _, pool := range p.model.Pools {
		crews[pool.Name] = c.staff.crew(pool)
		p.crews = append(p.crews, crews[pool.Name])
	}
	return crews
}

func (c *compiler) compileTask(n *models.Node, _ *models.Model, crews map[string]*crew) (task, error) {
	return task{c.activities.Intern(n.Name), c.staff.team(n.Pools, crews)}, nil
}

func (s *staff) crew(p models.Pool) *crew {
	name := fmt.Sprintf("%#v", p)
	if s.crews[name] == nil {
		s.crews[name] = &crew{Pool: p, pool: s.pool(p.Name, p.Size)}
	}
	return s.crews[name]
}

// pool returns the named pool, with at least size resources. They are called
// Clerk-1, Clerk-2 and so on, but a pool that starts as one keeps its name.
func (s *staff) pool(name string, size int) *pool {
	i := slices.IndexFunc(s.pools, func(p *pool) bool { return p.name == name })
	if i < 0 {
		i, s.pools = len(s.pools), append(s.pools, &pool{name: name})
	}
	p := s.pools[i]
	for len(p.resources) < size {
		resource := name
		if size > 1 {
			resource = fmt.Sprintf("%s-%d", name, len(p.resources)+1)
		}
		p.resources = append(p.resources, s.names.Intern(resource))
	}
	p.busy = grow(p.busy, words(size))
	return p
}

// team returns the team of the named pools, or nil if there are none.
func (s *staff) team(pools []string, crews map[string]*crew) *team {
	if len(pools) == 0 {
		return nil
	}
	t := &team{}
	var name strings.Builder
	for _, pool := range slices.Compact(slices.Sorted(slices.Values(pools))) {
		t.crews = append(t.crews, crews[pool])
		fmt.Fprintf(&name, "%p", crews[pool])
	}
	if known := s.teams[name.String()]; known != nil {
		return known
	}
	s.teams[name.String()] = t
	for _, c := range t.crews {
		c.pool.teams = append(c.pool.teams, t)
	}
	return t
}

// idle returns how many of the crew are not busy.
func (c *crew) idle() (idle int) {
	if c.Size == len(c.pool.resources) {
		return c.Size - c.pool.working
	}
	for word := range words(c.Size) {
		idle += bits.OnesCount64(c.idleIn(word))
	}
	return idle
}

// pickIdle returns the number in its pool of a random idle resource, given a
// random n below c.idle. In a large crew, guessing is quicker than counting.
func (c *crew) pickIdle(n int, k key) int {
	for guess := range words(c.Size) - 1 {
		if i := int(k.with(key(guess)).uniform() * float64(c.Size)); !c.pool.busy.has(i) {
			return i
		}
	}
	return c.nthIdle(n)
}

// idleIn returns the crew's idle resources among the 64 of one word.
func (c *crew) idleIn(word int) uint64 {
	idle := ^c.pool.busy[word]
	if left := c.Size - word*64; left < 64 {
		idle &= 1<<(left&63) - 1
	}
	return idle
}

func (c *crew) nthIdle(n int) int {
	for word := 0; ; word++ {
		idle := c.idleIn(word)
		if count := bits.OnesCount64(idle); n >= count {
			n -= count
			continue
		}
		position := 0
		for ; n >= bits.OnesCount8(uint8(idle)); idle, position = idle>>8, position+8 {
			n -= bits.OnesCount8(uint8(idle))
		}
		return word*64 + position + int(nthBit[uint8(idle)][n])
	}
}

// nthBit holds the position of each set bit of each byte.
var nthBit = func() (table [256][8]uint8) {
	for b := range table {
		for n, rest := 0, uint8(b); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[b][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// oldest returns the task that has waited longest for the team, or nil.
func (t *team) oldest() *workItem {
	for ; t.queue.len() > 0; t.queue.pop() {
		if q := t.queue.first(); q.item.ticket == q.ticket {
			return q.item
		}
	}
	return nil
}
