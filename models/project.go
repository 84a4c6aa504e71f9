package models

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Project is one community's analytics.
type Project struct {
	bun.BaseModel `bun:"table:projects"`

	ID        int32 `bun:",pk,autoincrement"`
	Slug      string
	Name      string
	Timezone  string
	PublicKey string
	// DormancyDays is how long a member must have been idle to be dormant.
	DormancyDays int `bun:",nullzero"`
	// Engine is query.PostgreSQL, query.ClickHouse, or empty for the server's default.
	Engine query.Engine
	// PassiveTypes never count as activity, and Domains never as a referrer. A change to either needs a Rebuild.
	PassiveTypes []string `bun:",array,nullzero,default:'{}'"`
	Domains      []string `bun:",array,nullzero,default:'{}'"`
	// Origins may send beacons. With none listed, any may.
	Origins []string `bun:",array,nullzero,default:'{}'"`
	// PageParameters are the query parameters that name a page.
	PageParameters []string  `bun:",array,nullzero,default:'{}'"`
	CreatedAt      time.Time `bun:",nullzero"`

	Collecting
	Keeping

	// Zone is Timezone, loaded.
	Zone *time.Location `bun:"-"`
}

// AfterScanRow implements bun.AfterScanRowHook.
func (p *Project) AfterScanRow(context.Context) (err error) {
	p.Zone, err = query.LoadZone(p.Timezone)
	return err
}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,62}$`)

// CreateProject makes a project and its first secret key, which cannot be read again.
// An empty name means the slug. Bad input gives a query.Refusal.
func (db *DB) CreateProject(ctx context.Context, slug, name, timezone string) (project *Project, secretKey string, err error) {
	if !slugPattern.MatchString(slug) {
		return nil, "", query.Refuse("the slug %s must be 1 to 63 lower-case letters, digits, - or _, starting with a letter or digit", event.Quote(slug))
	}
	if _, err := query.LoadZone(timezone); err != nil {
		return nil, "", err
	}
	if name = strings.TrimSpace(event.Clean(name)); name == "" {
		name = slug
	}
	project = &Project{Slug: slug, Name: name, Timezone: timezone, PublicKey: "pk_" + strings.ToLower(rand.Text())}
	err = db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(project).Returning("*").Exec(ctx); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO versions (project_id) VALUES (?)", project.ID); err != nil {
			return err
		}
		secretKey, err = createKey(ctx, tx, project.ID)
		return err
	})
	if hasCode(err, "23505") {
		err = query.Refuse("a project named %s already exists", event.Quote(slug))
	}
	return project, secretKey, err
}

// Projects lists all projects by name.
func (db *DB) Projects(ctx context.Context) (projects []*Project, err error) {
	err = db.NewSelect().Model(&projects).Order("name", "id").Scan(ctx)
	return projects, err
}

// ProjectByID finds a project.
func (db *DB) ProjectByID(ctx context.Context, id int32) (*Project, error) {
	return db.project(ctx, "id = ?", id)
}

// ProjectBySlug finds a project.
func (db *DB) ProjectBySlug(ctx context.Context, slug string) (*Project, error) {
	return db.project(ctx, "slug = ?", event.Clean(slug))
}

// ProjectByPublicKey finds the project that a beacon is for.
func (db *DB) ProjectByPublicKey(ctx context.Context, key string) (*Project, error) {
	return db.project(ctx, "public_key = ?", event.Clean(key))
}

func (db *DB) project(ctx context.Context, where string, value any) (*Project, error) {
	project := &Project{}
	if err := db.NewSelect().Model(project).Where(where, value).Scan(ctx); err != nil {
		return nil, err
	}
	return project, nil
}
