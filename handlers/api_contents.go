package handlers

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

// ContentReply is a piece of content as it is now. What was never given is left out.
type ContentReply struct {
	Content    string      `json:"content"`
	Title      string      `json:"title,omitempty"`
	Uploader   string      `json:"uploader,omitempty"`
	Category   string      `json:"category,omitempty"`
	CategoryID category.ID `json:"category_id,omitempty"`
	FiledBy    string      `json:"filed_by,omitempty" doc:"Who chose the category: admin, event or rule."`
	Length     int64       `json:"length_ms,omitempty"`
	Uploaded   string      `json:"uploaded_at,omitempty"`
	Deleted    bool        `json:"deleted"`
}

// ContentsReply is one page of content.
type ContentsReply struct {
	Contents []ContentReply `json:"contents" doc:"The latest upload first."`
	Total    int            `json:"total" doc:"How many match, on all pages."`
}

type contentsInput struct {
	InProject
	ID       string      `query:"content" doc:"The id of one piece of content."`
	Search   string      `query:"search" doc:"Part of an id, title or uploader, in any letter case."`
	Category category.ID `query:"category_id" doc:"Includes its descendants."`
	FiledBy  string      `query:"filed_by" doc:"admin, event, rule, or none for content without a category."`
	Limit    int         `query:"limit" default:"100" minimum:"1" maximum:"100000"`
	Offset   int         `query:"offset" minimum:"0"`
}

// Contents searches the content.
func (h API) Contents() Operation {
	return operation(h.Base, "list-contents", "Search the content", reporting(h, answerContents))
}

func answerContents(ctx context.Context, r *report.Report, in *contentsInput) (*ContentsReply, error) {
	found, err := r.Library(ctx, report.Search{ID: in.ID, Text: in.Search, Category: in.Category, FiledBy: in.FiledBy})
	if err != nil {
		return nil, err
	}
	tree, err := r.Categories(ctx)
	if err != nil {
		return nil, err
	}
	reply := &ContentsReply{[]ContentReply{}, len(found)}
	for _, c := range pageOfContents(found, in.Offset, in.Limit) {
		described := ContentReply{Content: c.ID, Title: c.Title, Uploader: c.Uploader, Category: c.Category, FiledBy: c.FiledBy, Length: c.Length, Deleted: c.Deleted}
		if c.Category != "" {
			described.CategoryID = tree.Named(c.Category).ID
		}
		if c.Uploaded != 0 {
			described.Uploaded = time.UnixMilli(c.Uploaded).In(r.Project.Zone).Format(instantLayout)
		}
		reply.Contents = append(reply.Contents, described)
	}
	return reply, nil
}

func pageOfContents(all []query.Content, offset, limit int) []query.Content {
	rest := all[min(offset, len(all)):]
	return rest[:min(limit, len(rest))]
}

// ContentMove is content to file under one category.
type ContentMove struct {
	Contents []query.Value `json:"contents" nullable:"false" maxItems:"100000" doc:"Ids of content."`
	Category category.ID   `json:"category_id" doc:"0 hands the content back to its events and the rules."`
}

// MoveReply says what a move did.
type MoveReply struct {
	Moved int `json:"moved" doc:"How many pieces did not have this choice already."`
}

// maxMoveBytes bounds the body of a move.
const maxMoveBytes = 10 << 20

// MoveContents files content under a category, whatever its events say.
func (h API) MoveContents() Operation {
	type input struct {
		InProject
		Body ContentMove
	}
	find := reporting(h, func(ctx context.Context, r *report.Report, in *input) ([]query.Content, error) {
		ids := make([]string, len(in.Body.Contents))
		for i, id := range in.Body.Contents {
			ids[i] = string(id)
		}
		return knownContents(ctx, r, ids)
	})
	register := operation(h.Base, "move-contents", "Move content to a category", func(ctx context.Context, in *input) (reply MoveReply, err error) {
		contents, err := find(ctx, in)
		if err == nil {
			reply.Moved, err = h.moveContents(ctx, contents, in.Body.Category)
		}
		return reply, err
	})
	return func(api huma.API, op huma.Operation) {
		op.MaxBodyBytes = maxMoveBytes
		register(api, op)
	}
}
