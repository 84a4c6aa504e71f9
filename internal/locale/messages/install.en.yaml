install.snippet: Send events
install.html: HTML
install.html_hint: Put this in the <head> of every page. The second script measures watch time for each <video> or <audio> that has data-turnout-content="ID"; leave it out if you have none.
install.react: React
install.react_hint: Render this once, at the root of your app. Route changes are counted by themselves. Call turnout.reset() on signing out.
install.curl: curl
install.curl_hint: Send one event by hand. Set TURNOUT_SECRET_KEY to the project's secret key first.
install.back_end: Back end
install.back_end_hint: Sign-ups and uploads must come from your server, with the secret key. This is Node.js, but any HTTP client will do. If a call fails, send it again with the same event ids.
install.segment: Segment
install.segment_hint: Segment's open-source libraries can send here, with no Segment account. Apps use the public key and need HTTPS.
install.live: Just arrived
install.live_hint: The latest events of the past day, and any that were left out. Times are in {{.Zone}}.
install.waiting: Waiting for events…
install.arrived: Events are arriving.
install.open: Open the dashboard
install.way_beacon: from a browser
install.way_keyed: from a back end
install.way_app: from an app
outcome.stored: Stored
outcome.dropped: Dropped by a rule
outcome.bot: Bot
outcome.invalid: Invalid
outcome.needs-secret: Needs the secret key
outcome.unsigned: Not signed
outcome.wrong-origin: Origin not allowed
outcome.rate-limited: Too many
outcome.too-large: Too large
outcome.unavailable: To be sent again
