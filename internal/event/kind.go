package event

import "slices"

// Kind is a built-in event type, or Custom for any other. Stored segments
// hold these numbers, so a change of order is a change of their format.
type Kind uint8

// The kinds of event.
const (
	Custom Kind = iota
	PageView
	PageLeave
	ContentPlay
	ContentWatch
	ContentLike
	ContentUnlike
	ContentShare
	SignIn
	SignUp
	ProfileUpdate
	Withdraw
	ContentUpload
	ContentUpdate
	ContentDelete
	Kinds
)

var kindNames = [Kinds]string{
	"", "page-view", "page-leave", "content-play", "content-watch", "content-like", "content-unlike", "content-share",
	"sign-in", "sign-up", "profile-update", "withdraw", "content-upload", "content-update", "content-delete",
}

// KindOf gives the kind of an event type.
func KindOf(eventType string) Kind { return Kind(max(slices.Index(kindNames[:], eventType), 0)) }

// String gives the event type, which is empty for Custom.
func (k Kind) String() string { return kindNames[k] }

// ChangesMember reports whether the kind records a change to a member, and so needs a user.
func (k Kind) ChangesMember() bool { return k == SignUp || k == ProfileUpdate || k == Withdraw }

// ChangesContent reports whether the kind records a change to content, and so needs its id.
func (k Kind) ChangesContent() bool { return k.DescribesContent() || k == ContentDelete }

// DescribesContent reports whether title, category and length_ms are about the content, not properties.
func (k Kind) DescribesContent() bool { return k == ContentUpload || k == ContentUpdate }

// NeedsSecretKey reports whether only a back end may send the kind.
func (k Kind) NeedsSecretKey() bool { return k.ChangesMember() || k.ChangesContent() }

// AlwaysPassive reports whether the kind never counts as a person's activity.
func (k Kind) AlwaysPassive() bool {
	return k == ProfileUpdate || k == Withdraw || k == ContentUpdate || k == ContentDelete
}
