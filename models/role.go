package models

import (
	"cmp"
	"context"
	"errors"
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

// Teammate is an account that may open a project.
type Teammate struct {
	ID    int32
	Email string
	// Role is empty for an operator who was given none.
	Role     Role
	Operator bool
}

// Team lists by email the accounts that may open a project.
func (db *DB) Team(ctx context.Context, projectID int32) (team []Teammate, err error) {
	err = db.NewRaw(`
		SELECT id, email, coalesce(role, '') AS role, operator FROM accounts LEFT JOIN roles ON account_id = id AND project_id = ?
		WHERE role IS NOT NULL OR operator ORDER BY email`, projectID).Scan(ctx, &team)
	return team, err
}

// ErrLastOwner refuses a change that would take a project's only owner away.
var ErrLastOwner = errors.New("that would leave a project with no owner; make someone else its owner first")

// lockRoles makes changes of rights take turns, so that two owners cannot remove each other at once. Readers do not wait.
func lockRoles(ctx context.Context, tx bun.Tx) error {
	_, err := tx.ExecContext(ctx, "LOCK roles IN SHARE ROW EXCLUSIVE MODE")
	return err
}

// ownsAlone selects the projects that have no owner but the account.
func ownsAlone(tx bun.Tx, accountID int32) *bun.SelectQuery {
	return tx.NewSelect().Table("roles").Column("project_id").Where("role = 'owner'").Group("project_id").Having("bool_and(account_id = ?)", accountID)
}

// ChangeRole gives someone in a project another role, or with the empty one removes them. It gives their email.
// One who ceases to be an owner loses their open invitations, which could otherwise let them back in.
func (db *DB) ChangeRole(ctx context.Context, projectID, accountID int32, role Role) (email string, err error) {
	err = db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if err := lockRoles(ctx, tx); err != nil {
			return err
		}
		if role != Owner {
			if last, err := ownsAlone(tx, accountID).Where("project_id = ?", projectID).Exists(ctx); err != nil || last {
				return cmp.Or(err, ErrLastOwner)
			}
		}
		err := tx.NewRaw(`
			WITH uninvited AS (DELETE FROM invitations WHERE project_id = ?0 AND inviter_id = ?1 AND ?2 <> 'owner')
			DELETE FROM roles USING accounts WHERE project_id = ?0 AND account_id = ?1 AND id = ?1 RETURNING email`, projectID, accountID, role).Scan(ctx, &email)
		if err != nil || role == "" {
			return err
		}
		return grant(ctx, tx, projectID, accountID, role)
	})
	return email, err
}
