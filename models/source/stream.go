package source

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/jackc/pglogrepl"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/turnout-analytics/turnout/internal/query"
)

const (
	// A batch takes the transactions that come within gatherFor of its first, until it has batchChanges.
	gatherFor    = 300 * time.Millisecond
	batchChanges = 20_000
	// idleFor is how long a batch waits for a change before it asks how far the log has come.
	idleFor = 2 * time.Second
)

// ErrCopyAgain ends a stream whose changes no longer tell what the table has: it has been truncated, renamed or replaced.
const ErrCopyAgain = query.Refusal("the table must be copied again")

// Stream follows a publication by logical replication.
type Stream struct {
	*Conn
	// AsOf is the source's time up to which it has given all changes.
	AsOf time.Time

	publication Publication
	pg          *postgres
	// read is the end of the last whole transaction given, and confirmed how much the source may forget.
	read, confirmed pglogrepl.LSN
	inTransaction   bool
	// relation is the table's id, and places has, for each of the publication's columns, its place in a change.
	relation uint32
	places   []int
}

// Stream opens a replication connection. Open must have accepted the server.
func (l Login) Stream(ctx context.Context, p Publication) (*Stream, error) {
	pg, err := l.connectPostgres(ctx, true)
	if err != nil {
		return nil, failed("cannot connect to "+l.String()+" for replication", err)
	}
	return &Stream{Conn: &Conn{pg}, publication: p, pg: pg}, nil
}

// Position is how far the stream has been read.
func (s *Stream) Position() string { return s.read.String() }

// CreateSlot makes a slot. The next call of Rows sees the table exactly as it is where the slot's changes begin.
func (s *Stream) CreateSlot(ctx context.Context, slot string) error {
	err := s.pg.conn.Exec(ctx, beginReading).Close()
	var created pglogrepl.CreateReplicationSlotResult
	if s.pg.begun = true; err == nil {
		created, err = pglogrepl.CreateReplicationSlot(ctx, s.pg.conn, s.pg.quote(slot), "pgoutput",
			pglogrepl.CreateReplicationSlotOptions{Mode: pglogrepl.LogicalReplication, SnapshotAction: "USE_SNAPSHOT"})
	}
	if err == nil {
		s.read, err = pglogrepl.ParseLSN(created.ConsistentPoint)
	}
	return failed("cannot create the replication slot", err)
}

// Start has the changes after a position sent.
func (s *Stream) Start(ctx context.Context, slot, position string) (err error) {
	if s.read, err = pglogrepl.ParseLSN(position); err == nil {
		s.confirmed = s.read
		names := "publication_names '" + strings.ReplaceAll(s.pg.quote(s.publication.Name), "'", "''") + "'"
		err = pglogrepl.StartReplication(ctx, s.pg.conn, s.pg.quote(slot), s.read,
			pglogrepl.StartReplicationOptions{Mode: pglogrepl.LogicalReplication, PluginArgs: []string{"proto_version '1'", names}})
	}
	return failed("cannot start replication", err)
}

// Confirm lets the source forget all that has been read.
func (s *Stream) Confirm(ctx context.Context) error {
	s.confirmed = s.read
	return failed("replication has stopped", s.report(ctx, false))
}

func (s *Stream) report(ctx context.Context, ask bool) error {
	return pglogrepl.SendStandbyStatusUpdate(ctx, s.pg.conn, pglogrepl.StandbyStatusUpdate{WALWritePosition: s.confirmed, ReplyRequested: ask})
}

// Batch gives the changes of the next whole transactions, or none after a quiet while.
func (s *Stream) Batch(ctx context.Context) iter.Seq2[Change, error] {
	return func(yield func(Change, error) bool) {
		deadline, given, closing := time.Now().Add(idleFor), 0, false
		for s.inTransaction || given < batchChanges && (!closing || time.Now().Before(deadline)) {
			changes, err := s.receive(ctx, deadline)
			if !closing && err == nil && (len(changes) > 0 || time.Now().After(deadline)) {
				if deadline, closing = time.Now().Add(gatherFor), true; len(changes) == 0 {
					err = s.report(ctx, true)
				}
			}
			if err != nil {
				yield(Change{}, failed("replication has stopped", err))
				return
			}
			for _, change := range changes {
				if given++; !yield(change, nil) {
					return
				}
			}
		}
	}
}

// receive takes one message. Between transactions it waits no longer than the deadline.
func (s *Stream) receive(ctx context.Context, deadline time.Time) ([]Change, error) {
	waiting := ctx
	if !s.inTransaction {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	message, err := s.pg.conn.ReceiveMessage(waiting)
	if pgconn.Timeout(err) && waiting.Err() != nil {
		return nil, ctx.Err()
	}
	switch message := message.(type) {
	case *pgproto3.ErrorResponse:
		return nil, pgconn.ErrorResponseToPgError(message)
	case *pgproto3.CopyDone, *pgproto3.CommandComplete:
		return nil, errors.New("the source has ended it")
	case *pgproto3.CopyData:
		return s.take(ctx, message.Data)
	}
	return nil, err
}

func (s *Stream) take(ctx context.Context, data []byte) ([]Change, error) {
	if len(data) > 0 && data[0] == pglogrepl.PrimaryKeepaliveMessageByteID {
		alive, err := pglogrepl.ParsePrimaryKeepaliveMessage(data[1:])
		if err == nil && !s.inTransaction { // the log also grows by other tables, and the slot must not hold that back
			s.read, s.AsOf = max(s.read, alive.ServerWALEnd), alive.ServerTime
		}
		if err == nil && alive.ReplyRequested {
			err = s.report(ctx, false)
		}
		return nil, err
	}
	if len(data) == 0 || data[0] != pglogrepl.XLogDataByteID {
		return nil, nil
	}
	log, err := pglogrepl.ParseXLogData(data[1:])
	if err != nil {
		return nil, err
	}
	message, err := pglogrepl.Parse(log.WALData)
	if err != nil {
		return nil, err
	}
	return s.apply(message)
}
