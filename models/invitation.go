package models

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/uptrace/bun"
)

// InvitationLifetime is how long an invitation's link works.
const InvitationLifetime = 7 * 24 * time.Hour

// Invitation offers a role in a project to whoever has its link and the account with its email.
type Invitation struct {
	bun.BaseModel `bun:"table:invitations"`

	ID        int32 `bun:",pk,autoincrement"`
	ProjectID int32
	Hash      []byte
	Email     string
	Role      Role
	InviterID int32
	ExpiresAt time.Time
}

// Invite stores an invitation in place of any other for its project and email, and gives its link's token.
func (db *DB) Invite(ctx context.Context, invitation *Invitation) (string, error) {
	token := rand.Text()
	invitation.Hash, invitation.Email = hashToken(token), normalEmail(invitation.Email)
	_, err := db.NewInsert().Model(invitation).On("CONFLICT (project_id, email) DO UPDATE").
		Set("hash = excluded.hash, role = excluded.role, inviter_id = excluded.inviter_id, expires_at = excluded.expires_at").Exec(ctx)
	return token, err
}

// Invitations lists those of a project that still work.
func (db *DB) Invitations(ctx context.Context, projectID int32, now time.Time) (invitations []*Invitation, err error) {
	err = db.NewSelect().Model(&invitations).Where("project_id = ? AND expires_at > ?", projectID, now).Order("email").Scan(ctx)
	return invitations, err
}

// InvitationByToken finds an invitation that still works.
func (db *DB) InvitationByToken(ctx context.Context, token string, now time.Time) (*Invitation, error) {
	invitation := &Invitation{}
	return invitation, db.NewSelect().Model(invitation).Where("hash = ? AND expires_at > ?", hashToken(token), now).Scan(ctx)
}

// RevokeInvitation deletes an invitation, and gives its email.
func (db *DB) RevokeInvitation(ctx context.Context, projectID, id int32) (email string, err error) {
	err = db.NewRaw("DELETE FROM invitations WHERE project_id = ? AND id = ? RETURNING email", projectID, id).Scan(ctx, &email)
	return email, err
}

// AcceptInvitation uses an invitation up and grants its role: to the account, or with none to a new one with this password.
// It gives ErrNotFound where the invitation is gone.
func (db *DB) AcceptInvitation(ctx context.Context, invitation *Invitation, account *Account, passwordHash string) (*Account, error) {
	err := db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) (err error) {
		if err := lockRoles(ctx, tx); err != nil {
			return err
		}
		var role Role
		if err := tx.NewRaw("DELETE FROM invitations WHERE hash = ? RETURNING role", invitation.Hash).Scan(ctx, &role); err != nil {
			return err
		}
		if account == nil {
			if account, err = createAccount(ctx, tx, invitation.Email, passwordHash); err != nil {
				return err
			}
		}
		return grant(ctx, tx, invitation.ProjectID, account.ID, role)
	})
	return account, err
}
