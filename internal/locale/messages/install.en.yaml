install.snippet: Add the tracker
install.snippet_hint: Put this in the <head> of every page.
install.waiting: Waiting for the first event…
install.arrived: Events are arriving.
install.open: Open the dashboard
