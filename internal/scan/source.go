// Package scan answers queries from segments, with typed loops over blocks of columns.
// It knows neither HTTP nor SQL.
package scan

import (
	"cmp"
	"context"
	"runtime"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// Source is one version of a project's segments.
type Source interface {
	// Parts lists the parts in order of day.
	Parts() []*segment.Part
	// Reader prepares to read the named columns of the given parts.
	Reader(parts []*segment.Part, columns []string) Reader
	// SparingReader is Reader, but may give nil for the columns that are needless.
	SparingReader(parts []*segment.Part, columns []string, needless Needless) Reader
	// Names lists the texts of a project dictionary by id. NameCount gives that list's length.
	Names(ctx context.Context, dictionary string) ([]string, error)
	NameCount(dictionary string) int
	// NamesOf gives the texts of some ids, and may do so without loading their dictionary.
	NamesOf(ctx context.Context, dictionary string, ids []uint32) ([]string, error)
	// FindNames gives the ids of those of some texts that a dictionary has, in any order.
	FindNames(ctx context.Context, dictionary string, texts []string) ([]uint32, error)
	// Filing gives the categories, and what admins and rules have filed under them.
	Filing(ctx context.Context) (*category.Filing, error)
	// Lookup gives the look-up with this name, calling fold unless it has it for this version.
	// With a basis other than 0, one that any version folded on the same basis will do.
	Lookup(name string, basis uint64, fold func() (Lookup, error)) (Lookup, error)
}

// Reader gives the columns of the part at an index. It is safe for concurrent use.
type Reader func(ctx context.Context, part int) ([]*segment.Column, error)

// Needless reports whether a scan can do without a column of the part at an index.
type Needless func(part, column int) bool

// Lookup is something folded from all parts of a version. Size is in bytes.
type Lookup interface{ Size() int }

// Engine answers from one source.
type Engine struct {
	Source Source
	// Memory is how many bytes one query may take, beyond the source's cache.
	Memory int64
	// Dormancy is how long a member must have been idle to be dormant, in milliseconds.
	Dormancy int64
	// Workers is how many goroutines share a query. With 0, that follows from its size and the cores.
	Workers int
	// Verdicts may be nil.
	Verdicts *Verdicts
}

// rowsPerWorker is the least work that pays for waking another core.
const rowsPerWorker = 20_000

func (e Engine) workersFor(rows int) int {
	return cmp.Or(e.Workers, min(runtime.GOMAXPROCS(0), 1+rows/rowsPerWorker))
}
