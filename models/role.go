package models

import (
	"context"
	"slices"

	"github.com/uptrace/bun"
)

// Role is what an account may do in a project. The empty one may do nothing.
type Role string

// A viewer reads reports. An admin also manages data, keys and settings. An owner also manages people, and may delete the project.
const (
	Viewer Role = "viewer"
	Admin  Role = "admin"
	Owner  Role = "owner"
)

// Roles lists the roles, each with the rights of those before it.
func Roles() []Role { return []Role{Viewer, Admin, Owner} }

// AtLeast reports whether the role has the rights of another.
func (r Role) AtLeast(other Role) bool {
	return slices.Index(Roles(), r) >= slices.Index(Roles(), other)
}

// RoleOf gives an account's role in a project, or ErrNotFound where it has none.
func (db *DB) RoleOf(ctx context.Context, projectID int32, account *Account) (role Role, err error) {
	if account.Operator {
		return Owner, nil
	}
	err = db.NewRaw("SELECT role FROM roles WHERE project_id = ? AND account_id = ?", projectID, account.ID).Scan(ctx, &role)
	return role, err
}

// Grant gives an account a role in a project, unless it has a higher one.
func (db *DB) Grant(ctx context.Context, projectID, accountID int32, role Role) error {
	return grant(ctx, db, projectID, accountID, role)
}

func grant(ctx context.Context, db bun.IDB, projectID, accountID int32, role Role) error {
	_, err := db.ExecContext(ctx, `
		INSERT INTO roles (project_id, account_id, role) VALUES (?, ?, ?)
		ON CONFLICT (project_id, account_id) DO UPDATE SET role = excluded.role
		WHERE roles.role = 'viewer' OR excluded.role = 'owner'`, projectID, accountID, role)
	return err
}

// ProjectsOf lists by name the projects that an account may open.
func (db *DB) ProjectsOf(ctx context.Context, account *Account) ([]*Project, error) {
	projects, err := db.Projects(ctx)
	if err != nil || account.Operator {
		return projects, err
	}
	var ids []int32
	err = db.NewRaw("SELECT project_id FROM roles WHERE account_id = ?", account.ID).Scan(ctx, &ids)
	return slices.DeleteFunc(projects, func(p *Project) bool { return !slices.Contains(ids, p.ID) }), err
}
