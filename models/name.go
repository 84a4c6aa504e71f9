package models

import (
	"cmp"
	"context"
	"hash/fnv"
	"slices"

	"github.com/jackc/pgx/v5"
)

// hashName gives the stored hash of a text, so it must never change.
func hashName(text string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return int64(hash.Sum64())
}

// NameIDs gives the id of each of some different texts in a project's dictionary, adding those that are new.
func (b *Build) NameIDs(ctx context.Context, dictionary string, texts []string) ([]uint32, error) {
	var dictionaryID, lastID int32
	err := b.tx.QueryRow(ctx, `
		WITH known AS (SELECT id, last_id FROM dictionaries WHERE project_id = $1 AND name = $2), added AS (
			INSERT INTO dictionaries (project_id, name) SELECT $1, $2 WHERE NOT EXISTS (SELECT FROM known) RETURNING id, last_id)
		TABLE known UNION ALL TABLE added`, b.ProjectID, dictionary).Scan(&dictionaryID, &lastID)
	if err != nil {
		return nil, err
	}
	ids, err := b.Reading().NameIDs(ctx, Dictionary{ID: dictionaryID}, texts)
	if err != nil {
		return nil, err
	}

	rows, known := copyRows{}.start(), lastID
	for i, text := range texts {
		if ids[i] == 0 {
			lastID++
			ids[i], rows = uint32(lastID), rows.row(4).integer(dictionaryID).integer(lastID).integer(int32(hashName(text))).text(text)
		}
	}
	if lastID == known {
		return ids, nil
	}
	if err := rows.into(ctx, b.tx.Conn().PgConn(), "names (dictionary_id, id, hash, value)"); err != nil {
		return nil, err
	}
	_, err = b.tx.Exec(ctx, "UPDATE dictionaries SET last_id = $2 WHERE id = $1", dictionaryID, lastID)
	return ids, err
}

// Dictionary says how far a project's dictionary has come.
type Dictionary struct {
	ID     int32
	LastID int32
}

// Dictionaries gives the project's dictionaries by name.
func (r *Reading) Dictionaries(ctx context.Context) (map[string]Dictionary, error) {
	dictionaries := map[string]Dictionary{}
	var name string
	var d Dictionary
	err := eachRow(ctx, r, "SELECT name, id, last_id FROM dictionaries WHERE project_id = $1",
		[]any{r.projectID}, []any{&name, &d.ID, &d.LastID}, func() { dictionaries[name] = d })
	return dictionaries, err
}

// NameIDs gives the id of each text, or 0 where the dictionary lacks it.
func (r *Reading) NameIDs(ctx context.Context, d Dictionary, texts []string) ([]uint32, error) {
	ids, hashes, places := make([]uint32, len(texts)), make([]int32, len(texts)), make([]int32, len(texts))
	for i, text := range texts {
		hashes[i], places[i] = int32(hashName(text)), int32(i)
	}
	// Probes in the order of the index read each of its pages once, however large it is.
	slices.SortFunc(places, func(a, b int32) int { return cmp.Compare(hashes[a], hashes[b]) })
	probes := slices.Sorted(slices.Values(hashes))
	var place, id int32
	var value string
	// LATERAL with OFFSET keeps it to one probe a text, whatever the statistics say.
	err := eachRow(ctx, r, `
		SELECT place::integer, id, value FROM unnest($2::integer[]) WITH ORDINALITY AS wanted (hash, place),
		LATERAL (SELECT id, value FROM names WHERE dictionary_id = $1 AND hash = wanted.hash OFFSET 0) found`,
		[]any{d.ID, probes}, []any{&place, &id, &value}, func() {
			if i := places[place-1]; texts[i] == value {
				ids[i] = uint32(id)
			}
		})
	return ids, err
}

// NameTexts gives the text of each id.
func (r *Reading) NameTexts(ctx context.Context, d Dictionary, ids []uint32) ([]string, error) {
	rows, _ := r.Query(ctx, `
		SELECT coalesce((SELECT value FROM names WHERE dictionary_id = $1 AND id = wanted.id), '')
		FROM unnest($2::integer[]) WITH ORDINALITY AS wanted (id, place) ORDER BY place`, d.ID, ids)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Names fills texts[id] for the ids from first up.
func (r *Reading) Names(ctx context.Context, d Dictionary, first int, texts []string) error {
	var id int32
	var value string
	return eachRow(ctx, r, "SELECT id, value FROM names WHERE dictionary_id = $1 AND id >= $2 AND id < $3",
		[]any{d.ID, first, len(texts)}, []any{&id, &value}, func() { texts[id] = value })
}
