package simulator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models"
)

// staff holds the resources of a run. All versions of the model share them,
// which is how queues carry across a drift.
type staff struct {
	names  eventlog.Names
	people []member // by code in names
	pools  []*pool
	// crews and teams are keyed by what they consist of, and stations by node id.
	crews    map[string]*crew
	teams    map[string]*team
	stations map[string]*station
	// wakes are the times to come at which some roster changes.
	wakes map[int64]bool
	// keepsPeople turns turnover off, as a twin has no changes.
	keepsPeople bool
}

// A member is a resource by its number in its pool.
type member struct {
	pool   *pool
	number int
}

// A pool is every resource that any version gives a pool of this name.
type pool struct {
	name      string
	key       key
	resources []int32 // codes in staff.names
	inHand    []int   // how many items each is doing
	busy      bitset  // those who can take no more
	working   int     // how many are busy
	crews     []*crew

	// The backlog waits for any resource, and each of the desks for one.
	backlog
	desks      []*backlog
	discipline discipline
	picks      key // how often the discipline has picked
	worst      spell

	// departed counts those whom turnover has replaced, and hazard the departures
	// to be expected since the last.
	departed int
	hazard   float64
	// worked and offered are milliseconds of work done and of capacity.
	worked, offered float64
}

// A crew is a pool as one version sees it: Size of its resources, with that
// version's speed, hours and habits.
type crew struct {
	pool *pool
	roster
	hasHours bool // a calendar that closes, or shifts
	models.Pool
	discipline discipline
	// clock gives the local time by which turns and leave begin.
	clock  models.Calendar
	atWork float64  // its capacity
	alone  [1]*crew // itself, as a list
}

// A team is the crews that may do a task, and the items that wait for them.
type team struct {
	crews  []*crew
	queues map[standing]*queue
	common *queue // the one for the zero standing
}

// A task is what the staff need to know of a node that does work.
type task struct {
	activity   int32
	team       *team // nil for a task that needs no resource
	station    *station
	priorities []priority
	batches    []models.Batch
	handovers  []handover
}

// A priority applies if its test is nil or holds.
type priority struct {
	test  models.Test
	level int
}

func newStaff() staff {
	return staff{crews: map[string]*crew{}, teams: map[string]*team{}, stations: map[string]*station{}, wakes: map[int64]bool{}}
}

// compileCrews gives a version its crews, and returns them by name.
func (c *compiler) compileCrews(p *program) map[string]*crew {
	crews := map[string]*crew{}
	for _, pool := range p.model.Pools {
		crews[pool.Name] = c.staff.crew(pool)
		p.crews = append(p.crews, crews[pool.Name])
	}
	return crews
}

func (c *compiler) compileTask(n *models.Node, m *models.Model, crews map[string]*crew) (task, error) {
	t := task{activity: c.activities.Intern(n.Name), team: c.staff.team(n.Pools, crews), station: c.staff.station(n)}
	for _, b := range n.Batches {
		if b.Schedule.AlwaysOpen() {
			b.Schedule = b.Schedule.In(m.Zone) // it still is the clock of Every
		}
		t.batches = append(t.batches, b)
	}
	for _, p := range n.Priorities {
		test, err := c.test(p.When, m)
		if err != nil {
			return t, err
		}
		t.priorities = append(t.priorities, priority{test, p.Level})
	}
	for _, h := range n.Handovers {
		from := eventlog.NoName
		if h.From != "" {
			from = c.activities.Intern(h.From)
		}
		t.handovers = append(t.handovers, handover{h.Share, from, h.Colleague})
	}
	return t, nil
}

func (s *staff) station(n *models.Node) *station {
	if s.stations[n.ID] == nil {
		s.stations[n.ID] = &station{}
	}
	at := s.stations[n.ID]
	at.open = grow(at.open, len(n.Batches))
	return at
}

func (s *staff) crew(p models.Pool) *crew {
	name := fmt.Sprintf("%#v", p)
	if known := s.crews[name]; known != nil {
		return known
	}
	c := &crew{
		Pool: p, pool: s.pool(p.Name), discipline: newDiscipline(p.Queue), clock: p.Calendar,
		hasHours: len(p.Shifts) > 0 || !p.Calendar.AlwaysOpen(),
		roster:   roster{isOpen: true, groupIsOpen: make([]bool, len(p.Shifts))},
	}
	if i := slices.IndexFunc(p.Shifts, func(s models.Shift) bool { return !s.Off }); i >= 0 {
		c.clock = p.Shifts[i].Calendar
	}
	c.expire()
	c.atWork, c.alone[0] = c.capacity(), c
	s.crews[name], c.pool.crews = c, append(c.pool.crews, c)
	s.hire(c.pool, c.first()+c.Size)
	return c
}

func (s *staff) pool(name string) *pool {
	i := slices.IndexFunc(s.pools, func(p *pool) bool { return p.name == name })
	if i < 0 {
		i, s.pools = len(s.pools), append(s.pools, &pool{name: name, key: keyOf(name)})
	}
	return s.pools[i]
}

// hire gives a pool at least size resources. They are called Clerk-1, Clerk-2
// and so on, but a pool that starts as one keeps its name.
func (s *staff) hire(p *pool, size int) {
	for number := len(p.resources); number < size; number++ {
		name := p.name
		if size > 1 {
			name = fmt.Sprintf("%s-%d", p.name, number+1)
		}
		code := s.names.Intern(name)
		p.resources, s.people = append(p.resources, code), grow(s.people, s.names.Len())
		s.people[code] = member{p, number}
	}
	p.inHand, p.busy = grow(p.inHand, size), grow(p.busy, words(size))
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
	s.teams[name.String()], t.queues = t, map[standing]*queue{}
	t.common = t.queueAt(standing{})
	return t
}
