account.sign_in: Sign in
account.sign_out: Sign out
account.email: Email
account.password: Password
account.password_hint: At least {{.Least}} characters.
account.wrong: That email and password do not match.
account.bad_email: Enter an email address, such as you@example.com.
account.bad_password: A password has from {{.Least}} to {{.Most}} characters.
account.none_yet: There is no account yet. Open the set-up link that the server printed when it started.
account.setup: Welcome to Turnout
account.setup_lead: Create the first account. It manages this whole installation.
account.create: Create account
account.link_expired: This link has expired or has been used. Start Turnout again for a new one, or sign in.
account.throttled: Too many wrong passwords. Try again in {{.Minutes}} minutes.
account.title: Account
account.change: Change password
account.change_hint: This signs you out of all other browsers.
account.changed: Your password has been changed.
account.current_password: Current password
account.new_password: New password
account.wrong_password: That is not your current password.
account.logins: Where you are signed in
account.since: Since {{.Time}}
account.this_browser: This browser
account.unknown_device: Unknown browser
account.delete: Delete account
account.delete_hint: You leave all projects. Their data stays.
account.delete_for_good: Delete my account for good
account.last_operator: You are this installation's only operator. Make someone else one first, with the command “turnout account operator”.
