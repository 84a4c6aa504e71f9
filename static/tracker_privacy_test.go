package static_test

import "testing"

func TestIdentifyAndReset(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""))
	s.Open(s.url + "/a")
	s.Exec(`turnout.reset(); turnout.identify("u1", "signed"); turnout.identify("u1", "signed")`)
	s.settle()
	// Any other type of event would end the bounce.
	s.expect("page-leave", "user", "u1")
	s.expect("page-leave", "user_signature", "signed")

	s.Open(s.url + "/b")
	s.Exec(`turnout.reset(); history.pushState(null, "", "/c")`)
	s.expect("page-view", "user", "-", "u1", "-")
	s.expect("page-view", "user_signature", "-", "signed", "-")
	views := s.events("page-view", 3)
	first := views[0].text("visitor")
	s.expect("page-leave", "visitor", first, first, first)
	if last := views[2].text("visitor"); views[1]["visitor"] != first || last == first || last == "" {
		t.Errorf("want a new visitor after signing out, and only then: %v", views)
	}
}

func TestNothingIsStored(t *testing.T) {
	t.Parallel()
	for name, body := range map[string]string{
		"cookieless":             snippet("data-cookieless"),
		"global privacy control": `<script>navigator.globalPrivacyControl = true</script>` + snippet(""),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, body)
			s.answer(503)
			s.Open(s.url + "/a")
			s.Exec(`turnout.identify("u1")`)
			// The second refusal shows that the tracker has dealt with the first.
			s.await(&s.refused, "page-view", 2)
			if keys := s.storedKeys(); keys != "" {
				t.Errorf("stored: %s", keys)
			}
			s.answer(200)
			s.settle()
			s.expect("page-view", "visitor", "-")
			s.expect("marker", "user", "u1")
		})
	}
}

func TestOptOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""))
	s.Open(s.url + "/a")
	s.settle()
	s.Exec(`turnout.track("secret"); turnout.optOut(); turnout.track("secret")`)
	s.Open(s.url + "/b")
	s.Exec(`turnout.identify("u1"); turnout.track("secret"); turnout.reset(); history.pushState(null, "", "/c")`)
	if keys := s.storedKeys(); keys != "turnout.off" {
		t.Errorf("stored: %s", keys)
	}
	s.Exec(`turnout.optOut(false)`)
	s.settle()
	s.expect("page-view", "url", "/a", "/c")
	s.expect("page-view", "user", "-", "-")
	s.expect("page-leave", "url")
	s.expect("secret", "url")
}
